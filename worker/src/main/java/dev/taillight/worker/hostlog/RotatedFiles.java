package dev.taillight.worker.hostlog;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where rotation has put a log's lines. Only files named after the log are opened. */
final class RotatedFiles {
  /** As in syslog.1 and messages-20250304, but not syslog.2.gz. */
  private static final Pattern NUMBERED = Pattern.compile("[._-]\\d[\\d._-]*");

  private RotatedFiles() {}

  /** The file of a position under whichever name it now has, or else a copy of it. */
  static Optional<FoundFile> holding(Position position) {
    Path path = Path.of(position.path());
    String name = String.valueOf(path.getFileName());
    List<FoundFile> files = beside(path, any -> true);
    return Stream.concat(
            files.stream().filter(file -> file.key().equals(position.key())),
            files.stream().filter(file -> position.read() > 0 && file.name().startsWith(name)))
        .filter(file -> OpenFile.holds(file, position))
        .findFirst();
  }

  /** The numbered files of a log that were written after a time, the oldest first. */
  static List<FoundFile> writtenSince(Path log, long millis) {
    String name = String.valueOf(log.getFileName());
    return beside(
            log,
            other ->
                other.startsWith(name)
                    && NUMBERED.matcher(other.substring(name.length())).matches())
        .stream()
        .filter(file -> file.modifiedMillis() > millis)
        .sorted(Comparator.comparingLong(FoundFile::modifiedMillis))
        .toList();
  }

  private static List<FoundFile> beside(Path log, Predicate<String> named) {
    try (Stream<Path> files = Files.list(log.resolveSibling("."))) {
      return files
          .filter(file -> named.test(String.valueOf(file.getFileName())))
          .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
          .flatMap(RotatedFiles::ifStillThere)
          .toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  private static Stream<FoundFile> ifStillThere(Path file) {
    try {
      return Stream.of(FoundFile.at(file));
    } catch (IOException e) {
      return Stream.empty();
    }
  }
}
