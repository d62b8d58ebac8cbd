package dev.taillight.worker.hostlog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The zone of the host's programs. The JVM's own is often set to UTC for the engine's sake. */
final class HostZone {
  private HostZone() {}

  static ZoneId find() {
    return find(System.getenv("TZ"), Path.of("/etc/localtime"));
  }

  static ZoneId find(@Nullable String variable, Path localtime) {
    return Stream.of(Objects.requireNonNullElse(variable, ""), targetOf(localtime))
        .map(name -> name.replaceFirst("^:?(.*zoneinfo[^/]*/(posix/)?)?", ""))
        .filter(ZoneId.getAvailableZoneIds()::contains)
        .findFirst()
        .map(ZoneId::of)
        .orElseGet(ZoneId::systemDefault);
  }

  private static String targetOf(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException e) {
      return "";
    }
  }
}
