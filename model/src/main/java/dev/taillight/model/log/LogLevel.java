package dev.taillight.model.log;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.Locale;

/** The levels of Beam's log options, in rising order. */
public enum LogLevel {
  TRACE(Severity.DEBUG),
  DEBUG(Severity.DEBUG),
  INFO(Severity.INFO),
  WARN(Severity.WARNING),
  ERROR(Severity.ERROR),
  OFF(Severity.DEFAULT);

  private final Severity severity;

  LogLevel(Severity severity) {
    this.severity = severity;
  }

  /** Reads a level in any case, taking WARNING for WARN. */
  @JsonCreator
  public static LogLevel parse(String text) {
    String name = text.strip().toUpperCase(Locale.ROOT);
    for (LogLevel level : values()) {
      if (level.name().equals(name) || (level == WARN && name.equals("WARNING"))) {
        return level;
      }
    }
    throw new IllegalArgumentException(
        "'%s' is not a log level. Use one of OFF, ERROR, WARN, INFO, DEBUG, TRACE."
            .formatted(text));
  }

  public Severity severity() {
    return severity;
  }

  /** Whether a logger set to this level takes a call made at {@code call}. */
  public boolean admits(LogLevel call) {
    return this != OFF && call.compareTo(this) >= 0;
  }
}
