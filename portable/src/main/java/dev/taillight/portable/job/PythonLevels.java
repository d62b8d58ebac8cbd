package dev.taillight.portable.job;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.Severity;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Python's log levels, which are numbers, and ours. */
public final class PythonLevels {
  private static final int OFF = 100;

  private PythonLevels() {}

  /** Takes a name of Python's or of Java's in any case, or a number. */
  static int parse(String text) {
    String name = text.strip().toUpperCase(Locale.ROOT);
    if (name.matches("[0-9]{1,4}(\\.0)?")) {
      return (int) Double.parseDouble(name);
    }
    return switch (name) {
      case "NOTSET" -> 0;
      case "CRITICAL", "FATAL" -> 50;
      case "TRACE", "DEBUG", "INFO", "WARN", "WARNING", "ERROR", "OFF" ->
          numberOf(LogLevel.parse(name));
      default ->
          throw new IllegalArgumentException(
              "'%s' is not a log level. Use DEBUG, INFO, WARNING, ERROR, CRITICAL or a number."
                  .formatted(text));
    };
  }

  public static int numberOf(LogLevel level) {
    return switch (level) {
      case TRACE -> 1;
      case DEBUG -> 10;
      case INFO -> 20;
      case WARN -> 30;
      case ERROR -> 40;
      case OFF -> OFF;
    };
  }

  /** The highest of ours that lets as much through. */
  static LogLevel levelOf(int number) {
    LogLevel level = LogLevel.TRACE;
    for (LogLevel each : LogLevel.values()) {
      level = numberOf(each) <= number ? each : level;
    }
    return level;
  }

  /** The highest of Python's own names that lets as much through. */
  static String nameOf(int number) {
    return number < 10 ? "NOTSET" : severityOf(number).name();
  }

  /** A level of the user's own counts as the one below it, as in Beam's own handler. */
  public static Severity severityOf(int number) {
    return number >= 50 ? Severity.CRITICAL : levelOf(number).severity();
  }

  /**
   * What Python must be told: a logger that has lost its override gets NOTSET, and so its parent's.
   */
  public static Map<String, Integer> changes(LogLevels before, LogLevels now) {
    Map<String, Integer> changes = new HashMap<>();
    before.overrides().keySet().stream()
        .filter(logger -> !now.overrides().containsKey(logger))
        .forEach(logger -> changes.put(logger, 0));
    now.overrides()
        .forEach((logger, level) -> {
          if (level != before.overrides().get(logger)) {
            changes.put(logger, numberOf(level));
          }
        });
    if (now.defaultLevel() != before.defaultLevel()) {
      changes.put("", numberOf(now.defaultLevel()));
    }
    return changes;
  }
}
