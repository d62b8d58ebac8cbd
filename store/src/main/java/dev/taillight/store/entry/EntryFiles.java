package dev.taillight.store.entry;

import dev.taillight.store.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where the store's files lie. A file of the write-ahead log and its segment share a number. */
final class EntryFiles {
  private static final Logger LOG = LoggerFactory.getLogger(EntryFiles.class);
  private static final Pattern NUMBERED = Pattern.compile("([0-9]{12})\\.[a-z]+");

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
    return wal.resolve(name(number, "wal"));
  }

  Path segment(long number) {
    return segments.resolve(name(number, "parquet"));
  }

  Path summary(long number) {
    return segments.resolve(name(number, "summary"));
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

  /** The numbers in use, rising. Those of damaged files stay taken. */
  List<Long> numbers() throws IOException {
    Set<Long> numbers = new TreeSet<>();
    for (Path folder : List.of(wal, segments, damaged)) {
      for (Path file : list(folder)) {
        Matcher name = NUMBERED.matcher(file.getFileName().toString());
        if (name.matches()) {
          numbers.add(Long.parseLong(name.group(1)));
        }
      }
    }
    return List.copyOf(numbers);
  }

  /** Moves a file among the damaged ones, and says so. */
  void setAside(Path file, String loss) throws IOException {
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

  List<Path> damagedFiles() throws IOException {
    return list(damaged);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static String name(long number, String extension) {
    return String.format(Locale.ROOT, "%012d.%s", number, extension);
  }
}
