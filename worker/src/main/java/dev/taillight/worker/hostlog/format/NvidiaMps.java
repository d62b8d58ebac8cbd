package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MPS's control.log and server.log: {@code [2025-03-04 10:20:30.123 Control 812] message}. */
final class NvidiaMps {
  private static final Pattern HEADER =
      Pattern.compile("\\[(" + Times.DATED + ") ++(Control|Server|Other) ++(\\d{1,10})] ?");

  // The format has no severity.
  private static final Pattern FAILURE =
      Pattern.compile("(?i)\\b(?:failed|fatal|error)\\b|exited with status -?[1-9]");
  private static final Pattern WARNING = Pattern.compile("(?i)\\bwarning\\b");

  private NvidiaMps() {}

  static @Nullable Line read(Line line, Times times) {
    Matcher header = HEADER.matcher(line.text());
    Instant time = header.lookingAt() ? times.dated(header.group(1)) : null;
    if (time == null) {
      return null;
    }
    String text = line.text().substring(header.end());
    Severity severity =
        WARNING.matcher(text).lookingAt()
            ? Severity.WARNING
            : FAILURE.matcher(text).find() ? Severity.ERROR : Severity.INFO;
    return line.after(time, severity, text)
        .with("component", header.group(2))
        .with("pid", header.group(3));
  }
}
