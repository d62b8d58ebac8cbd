package dev.taillight.store.entry;

import dev.taillight.store.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where the store's files lie. */
final class EntryFiles {
  private static final Logger LOG = LoggerFactory.getLogger(EntryFiles.class);
  private static final Pattern NUMBERED = Pattern.compile("([0-9]{12})\\.wal");

  private final Path wal;
  private final Path segments;
  private final Path damaged;
  private final Path scratch;

  EntryFiles(Path root) throws IOException {
    wal = DurableFiles.createFolder(root.resolve("wal"));
    segments = DurableFiles.createFolder(root.resolve("segments"));
    damaged = DurableFiles.createFolder(root.resolve("damaged"));
    scratch = DurableFiles.createFolder(root.resolve("tmp"));
  }

  Path wal(long number) {
    return wal.resolve(String.format(Locale.ROOT, "%012d.wal", number));
  }

  Path segment(SegmentName name) {
    return segments.resolve(name.toString());
  }

  /** For files that nothing needs after a restart. */
  Path scratch() {
    return scratch;
  }

  void clearScratch() throws IOException {
    for (Path file : list(scratch)) {
      Files.delete(file);
    }
  }

  List<Long> walNumbers() throws IOException {
    return list(wal).stream().flatMap(file -> walNumberOf(file).stream()).toList();
  }

  /** Oldest first, with each before those that it replaces. */
  List<SegmentName> segmentNames() throws IOException {
    return list(segments).stream()
        .flatMap(file -> SegmentName.of(file).stream())
        .sorted(
            Comparator.comparingLong(SegmentName::first)
                .thenComparingInt(name -> -name.generation()))
        .toList();
  }

  /** The numbers of damaged files stay taken. */
  long highestNumber() throws IOException {
    long highest = 0;
    for (Path folder : List.of(wal, segments, damaged)) {
      for (Path file : list(folder)) {
        highest =
            Math.max(
                highest,
                walNumberOf(file).or(() -> SegmentName.of(file).map(SegmentName::last)).orElse(0L));
      }
    }
    return highest;
  }

  void setAsideSegment(Path file) throws IOException {
    if (Files.exists(file)) {
      setAside(file, "A segment is damaged, and its entries are missing from searches.");
    } else {
      LOG.warn("The segment {} is gone, and its entries are missing from searches.", file);
    }
  }

  /** Moves a file among the damaged ones, and says so. */
  private void setAside(Path file, String loss) throws IOException {
    Path kept = damaged.resolve(file.getFileName());
    DurableFiles.move(file, kept);
    LOG.warn("{} The file is kept as {}; delete it when you no longer need it.", loss, kept);
  }

  /** Like {@link #setAside}, for a file whose readable part is still needed in its place. */
  void copyAside(Path file, String loss) throws IOException {
    Path draft =
        Files.copy(file, scratch.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
    setAside(draft, loss);
  }

  EntryStore.DiskUse diskUse() throws IOException {
    long used = 0;
    for (Path folder : List.of(wal, segments, damaged)) {
      // A file that is deleted meanwhile has the length 0.
      used += list(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    }
    return new EntryStore.DiskUse(used, Files.getFileStore(wal).getUsableSpace());
  }

  List<Path> damagedFiles() throws IOException {
    return list(damaged);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static Optional<Long> walNumberOf(Path file) {
    Matcher name = NUMBERED.matcher(file.getFileName().toString());
    return name.matches() ? Optional.of(Long.parseLong(name.group(1))) : Optional.empty();
  }
}
