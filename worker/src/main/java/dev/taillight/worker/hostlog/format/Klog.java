package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Kubernetes' text format: {@code Lmmdd hh:mm:ss.uuuuuu threadid file:line] message}. */
final class Klog {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?<level>[IWEF])(?<month>\\d\\d)(?<day>\\d\\d) (?<clock>"
              + Times.CLOCK
              + ") ++(?<pid>\\d{1,10}) (?<source>[^\\s\\]]{1,512}+)](?: |\\z)");

  private Klog() {}

  static @Nullable Line read(Line line, Times times) {
    Matcher header = HEADER.matcher(line.text());
    if (!header.lookingAt()) {
      return null;
    }
    Instant time =
        times.yearless(
            Integer.parseInt(header.group("month")),
            Integer.parseInt(header.group("day")),
            header.group("clock"));
    if (time == null) {
      return null;
    }
    Severity severity =
        switch (header.group("level")) {
          case "I" -> Severity.INFO;
          case "W" -> Severity.WARNING;
          case "E" -> Severity.ERROR;
          default -> Severity.CRITICAL;
        };
    // klog writes the process's id where the format has the thread's.
    return line.after(time, severity, line.text().substring(header.end()))
        .with("pid", header.group("pid"))
        .with("source", header.group("source"));
  }
}
