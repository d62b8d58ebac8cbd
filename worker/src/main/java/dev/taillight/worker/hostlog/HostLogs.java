package dev.taillight.worker.hostlog;

import dev.taillight.model.log.LogType;
import dev.taillight.worker.JobSettings;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.log.WorkerLog;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Follows the files of {@code --hostLogs} for one job. Of the job's workers on a host, one leads
 * and the others stand by. All file access is on one thread of our own, so a hung disk holds the
 * job up for a few seconds at most, and no interrupt of the job's closes a file.
 */
public final class HostLogs {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration START_WAIT = Duration.ofSeconds(2);
  private static final Duration LAST_READ = Duration.ofSeconds(2);
  private static final Duration CLOSE_WAIT = LAST_READ.plusSeconds(1);

  private final String jobId;
  private final Map<LogType, String> paths;
  private final Path root;
  private final Destination destination;
  private final Map<LogType, FollowedLog> logs = new EnumMap<>(LogType.class);
  private final CompletableFuture<Void> begun = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  private volatile @Nullable Thread thread;
  private volatile boolean jobEnded;
  private volatile boolean closing;
  private List<?> savedPositions = List.of();

  public HostLogs(JobSettings settings, WorkerLog log, Outbox outbox) {
    this(
        settings.job().id(),
        settings.hostLogs(),
        JobFolder.defaultRoot(),
        new WorkerDestination(log, outbox));
  }

  HostLogs(String jobId, Map<LogType, String> paths, Path root, Destination destination) {
    this.jobId = jobId;
    this.paths = paths;
    this.root = root;
    this.destination = destination;
  }

  /** Returns once the files' ends are noted, so that all that the job causes comes after them. */
  public void start() {
    if (!paths.isEmpty()) {
      thread = OwnThreads.start("taillight-host-logs", this::run);
      await(begun, START_WAIT);
    }
  }

  /** Passes on what has been written until now, and leaves the files to the other workers. */
  public void close() {
    // A worker that is being shut down may well be replaced while the job goes on.
    close(!OwnThreads.isShuttingDown());
  }

  void close(boolean jobEnded) {
    if (thread != null) {
      this.jobEnded = jobEnded;
      closing = true;
      LockSupport.unpark(thread);
      await(stopped, CLOSE_WAIT);
    }
  }

  private void run() {
    JobFolder folder = new JobFolder(root, jobId);
    try (Lead lead = standBy(folder)) {
      if (lead != null) {
        follow(folder);
      }
    } catch (IOException e) {
      destination.warn(
          "The files of --hostLogs are not followed, since %s cannot be used (%s). Remove that folder, or let the worker's user create it."
              .formatted(root, e));
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      // An engine ends a worker in which any thread dies.
      destination.warn("This worker has stopped following the files of --hostLogs: " + e);
    } finally {
      logs.values().forEach(FollowedLog::close);
      leave(folder);
      begun.complete(null);
      stopped.complete(null);
    }
  }

  /** Waits for the lead. The last try comes after closing, in case the leader has just died. */
  private @Nullable Lead standBy(JobFolder folder) throws IOException {
    while (true) {
      boolean last = closing;
      Lead lead = folder.tryLead();
      if (lead != null || last) {
        return lead;
      }
      if (!begun.isDone() && folder.hasBookmarks()) {
        begun.complete(null);
      }
      pause();
    }
  }

  private void follow(JobFolder folder) throws IOException {
    Map<LogType, Bookmark> saved = folder.load();
    ZoneId zone = HostZone.find();
    paths.forEach((type, path) -> {
      FollowedLog log = new FollowedLog(type, Path.of(path), zone, destination);
      logs.put(type, log);
      Bookmark bookmark = saved.get(type);
      if (bookmark == null) {
        log.beginAtEnd(Instant.now());
      } else {
        log.resume(bookmark, Instant.now());
      }
    });
    save(folder, () -> {});
    begun.complete(null);
    while (!closing) {
      boolean more = poll();
      // In this order, a worker that is killed has lines repeated rather than lost.
      save(folder, destination::secure);
      if (!more) {
        pause();
      }
    }
    readToEnd();
    save(folder, () -> {});
  }

  private void readToEnd() {
    long deadline = System.nanoTime() + LAST_READ.toNanos();
    boolean more = poll();
    while (more && System.nanoTime() - deadline < 0) {
      more = poll();
    }
    for (FollowedLog log : logs.values()) {
      log.flush(jobEnded && !more, Instant.now());
    }
    if (more && jobEnded) {
      destination.warn(
          "The files of --hostLogs grew faster than they could be read, so their last lines may be"
              + " missing. Name quieter files.");
    }
  }

  private boolean poll() {
    boolean more = false;
    for (FollowedLog log : logs.values()) {
      more |= log.poll(Instant.now());
    }
    return more;
  }

  /** Records the progress if there is any, so that quiet files cause no writes. */
  private void save(JobFolder folder, Runnable first) {
    Map<LogType, Bookmark> progress = new EnumMap<>(LogType.class);
    logs.forEach((type, log) -> progress.put(type, log.bookmark()));
    List<?> positions =
        progress.values().stream().map(log -> List.of(log.open(), log.warned())).toList();
    if (!positions.equals(savedPositions)) {
      savedPositions = positions;
      first.run();
      try {
        folder.save(progress);
      } catch (IOException e) {
        // A full disk is when the host's logs matter most. A successor would repeat some lines.
      }
    }
  }

  private void pause() {
    if (!closing) {
      // An interrupt would end every pause at once, and close the files.
      Thread.interrupted();
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private void leave(JobFolder folder) {
    try {
      folder.leave(jobEnded);
    } catch (IOException | UncheckedIOException e) {
      // A later job removes what is left.
    }
  }

  /** Waits even on an interrupted thread, as a cancelled job's is. */
  private static void await(CompletableFuture<Void> event, Duration wait) {
    event.copy().completeOnTimeout(null, wait.toNanos(), TimeUnit.NANOSECONDS).join();
  }
}
