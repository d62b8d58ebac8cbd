package dev.taillight.worker.hostlog;

import dev.taillight.model.log.LogType;
import dev.taillight.model.wire.PrivateFolders;
import dev.taillight.model.wire.Spool;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job's workers on one host share: who is there, who leads, and how far the files have been
 * read. It is private to the user, and the last worker to see the job end removes it.
 */
final class JobFolder {
  private static final Pattern MEMBER = Pattern.compile("worker_(\\d{1,18})_.*");

  private final Path root;
  private final Path folder;
  private final Path member;
  private final Path progress;

  record Saved(Map<LogType, Bookmark> logs) {}

  JobFolder(Path root, String jobId) {
    this.root = root;
    this.folder = root.resolve(jobId);
    this.member =
        folder.resolve("worker_" + ProcessHandle.current().pid() + "_" + UUID.randomUUID());
    this.progress = folder.resolve("progress.json");
  }

  /** Under /tmp where there is one, since YARN gives each worker its own java.io.tmpdir. */
  static Path defaultRoot() {
    Path shared = Path.of("/tmp");
    return PrivateFolders.in(
        Files.isWritable(shared) ? shared : Path.of(System.getProperty("java.io.tmpdir")),
        "taillight-host-logs");
  }

  /** Joins the job's workers here, and takes the lead unless another has it. */
  @Nullable Lead tryLead() throws IOException {
    try {
      if (!Files.exists(member)) {
        PrivateFolders.create(root);
        Files.createDirectories(folder);
        Files.createFile(member);
      }
      Lead lead = Lead.tryTake(folder);
      if (lead != null && !Files.exists(member)) {
        // The folder was removed meanwhile, so this lock keeps nobody out.
        lead.close();
        return null;
      }
      return lead;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  boolean hasBookmarks() {
    return Files.exists(progress);
  }

  Map<LogType, Bookmark> load() throws IOException {
    return hasBookmarks()
        ? Wire.decode(Files.readAllBytes(progress), Saved.class).logs()
        : Map.of();
  }

  void save(Map<LogType, Bookmark> logs) throws IOException {
    Path draft = Files.write(folder.resolve("draft"), Wire.encode(new Saved(logs)));
    Files.move(draft, progress, StandardCopyOption.ATOMIC_MOVE);
  }

  /** While the job goes on, the folder stays for a worker that may yet start here. */
  void leave(boolean jobEnded) throws IOException {
    if (!Files.deleteIfExists(member)) {
      return;
    }
    // A job whose workers were all killed has left its folder behind.
    long expired = Instant.now().minus(Spool.KEPT_FOR).toEpochMilli();
    for (Path job : list(root)) {
      if (job.equals(folder) ? jobEnded : job.toFile().lastModified() < expired) {
        removeIfDeserted(job);
      }
    }
  }

  private void removeIfDeserted(Path job) throws IOException {
    try {
      if (Files.isDirectory(job) && list(job).stream().noneMatch(JobFolder::isLiveWorker)) {
        // In one step, so that a worker that is joining finds all of it or none.
        Path removed = root.resolve("removed." + UUID.randomUUID());
        Files.move(job, removed, StandardCopyOption.ATOMIC_MOVE);
        for (Path file : list(removed)) {
          Files.deleteIfExists(file);
        }
        Files.deleteIfExists(removed);
      }
    } catch (NoSuchFileException e) {
      // Another worker is removing it.
    }
  }

  private static boolean isLiveWorker(Path file) {
    Matcher name = MEMBER.matcher(String.valueOf(file.getFileName()));
    return name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isPresent();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
