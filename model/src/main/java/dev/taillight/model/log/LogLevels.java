package dev.taillight.model.log;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;

/** A job's log levels: a default, and overrides by package or class. */
public record LogLevels(LogLevel defaultLevel, Map<String, LogLevel> overrides) {
  public static final LogLevels DEFAULT = new LogLevels(LogLevel.INFO, Map.of());

  public LogLevels {
    requireNonNull(defaultLevel, "defaultLevel");
    overrides = Map.copyOf(overrides);
  }

  public LogLevel levelOf(String logger) {
    return overrideOf(logger).orElse(defaultLevel);
  }

  /** The override of this exact name, else that of its nearest package or enclosing class. */
  public Optional<LogLevel> overrideOf(String logger) {
    for (int end = logger.length();
        end > 0;
        end = Math.max(logger.lastIndexOf('.', end - 1), logger.lastIndexOf('$', end - 1))) {
      String name = logger.substring(0, end);
      // A nested class may be named as in source code.
      LogLevel level = overrides.getOrDefault(name, overrides.get(name.replace('$', '.')));
      if (level != null) {
        return Optional.of(level);
      }
    }
    return Optional.empty();
  }

  /** The most verbose level that any logger has. */
  public LogLevel lowest() {
    return overrides.values().stream().reduce(defaultLevel, (a, b) -> a.compareTo(b) <= 0 ? a : b);
  }
}
