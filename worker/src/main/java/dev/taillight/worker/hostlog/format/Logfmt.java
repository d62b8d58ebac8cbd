package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text format of dockerd and containerd: {@code time="…" level=info msg="…" key=value}. */
final class Logfmt {
  private static final Pattern HEADER =
      Pattern.compile(
          "time=\"?(?<time>"
              + Times.DATED
              + ")\"? level=(?<level>\\w++)"
              + "(?: msg=(?:\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\"|(?!\")))?");
  private static final Pattern ESCAPE = Pattern.compile("\\\\[\"\\\\nt]");

  private Logfmt() {}

  static @Nullable Line read(Line line, Times times) {
    Matcher header = HEADER.matcher(line.text());
    if (!header.lookingAt()) {
      return null;
    }
    Instant time = times.dated(header.group("time"));
    Severity severity = severityOf(header.group("level"));
    if (time == null || severity == null) {
      return null;
    }
    String quoted = header.group("quoted");
    String rest = line.text().substring(header.end());
    return line.after(time, severity, quoted == null ? rest.strip() : unescaped(quoted) + rest);
  }

  static @Nullable Severity severityOf(String level) {
    return switch (level.toLowerCase(Locale.ROOT)) {
      case "trace", "debug" -> Severity.DEBUG;
      case "info" -> Severity.INFO;
      case "warn", "warning" -> Severity.WARNING;
      case "error" -> Severity.ERROR;
      case "fatal", "panic" -> Severity.CRITICAL;
      default -> null;
    };
  }

  /** Go's other escapes stand for characters that do not print, and so stay as they are. */
  private static String unescaped(String quoted) {
    return ESCAPE
        .matcher(quoted)
        .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
  }
}
