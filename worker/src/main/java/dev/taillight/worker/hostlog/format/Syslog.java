package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Syslog: RFC 5424, and RFC 3164 with its own time or with RFC 3339's, as rsyslog writes it. */
final class Syslog {
  private static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
  private static final List<Severity> BY_PRIORITY =
      List.of(
          Severity.EMERGENCY,
          Severity.ALERT,
          Severity.CRITICAL,
          Severity.ERROR,
          Severity.WARNING,
          Severity.NOTICE,
          Severity.INFO,
          Severity.DEBUG);

  private static final String TAG = "(?<program>[^\\s:\\[]{1,128}+)(?:\\[(?<pid>\\d{1,10})])?: ?";
  private static final Pattern TRADITIONAL =
      Pattern.compile(
          "(?:<(?<priority>\\d{1,3})>)?(?:(?<month>[A-Z][a-z]{2}) {1,2}(?<day>\\d\\d?) (?<clock>"
              + Times.CLOCK
              + ")|(?<dated>"
              + Times.DATED
              + ")) (?:(?:(?<host>[\\w.:-]{1,255}+)(?<!:) )?"
              + TAG
              + ")?");
  private static final Pattern RFC_5424 =
      Pattern.compile(
          "<(?<priority>\\d{1,3})>1 (?<dated>\\S++) (?<host>\\S{1,255}) (?<program>\\S{1,48})"
              + " (?<pid>\\S{1,128}) (?<id>\\S{1,32}) (?:-(?: \\uFEFF?|\\z)|(?=\\[))");
  private static final Pattern ESCAPED_TABS = Pattern.compile("(?:#011)++");

  private Syslog() {}

  static @Nullable Line readTraditional(Line line, Times times) {
    Matcher header = TRADITIONAL.matcher(line.text());
    if (!header.lookingAt()) {
      return null;
    }
    String dated = header.group("dated");
    Instant time =
        dated != null
            ? times.dated(dated)
            : times.yearless(
                MONTHS.indexOf(header.group("month")) + 1,
                Integer.parseInt(header.group("day")),
                header.group("clock"));
    // Many programs begin a line with a date. Only syslog goes on with a host and a tag.
    if (time == null || (dated != null && (dated.contains(" ") || header.group("host") == null))) {
      return null;
    }
    return after(header, line, time);
  }

  /** Structured data stays at the front of the text. */
  static @Nullable Line readRfc5424(Line line, Times times) {
    Matcher header = RFC_5424.matcher(line.text());
    if (!header.lookingAt()) {
      return null;
    }
    String dated = valueOf(header, "dated");
    Instant time = dated.isEmpty() ? line.time() : times.dated(dated);
    return time == null ? null : after(header, line, time).with("msgid", valueOf(header, "id"));
  }

  private static Line after(Matcher header, Line line, Instant time) {
    String priority = header.group("priority");
    Severity severity =
        priority == null ? line.severity() : BY_PRIORITY.get(Integer.parseInt(priority) % 8);
    return line.after(time, severity, withTabs(line.text().substring(header.end())))
        .by(valueOf(header, "program"))
        .with("host", valueOf(header, "host"))
        .with("pid", valueOf(header, "pid"));
  }

  private static String valueOf(Matcher header, String group) {
    String value = header.group(group);
    return value == null || value.equals("-") ? "" : value;
  }

  /** rsyslog writes a tab as {@code #011}, which would hide a trace's indentation. */
  private static String withTabs(String text) {
    Matcher tabs = ESCAPED_TABS.matcher(text);
    return tabs.lookingAt() ? "\t".repeat(tabs.end() / 4) + text.substring(tabs.end()) : text;
  }
}
