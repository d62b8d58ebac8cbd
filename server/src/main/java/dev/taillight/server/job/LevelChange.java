package dev.taillight.server.job;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.server.error.ApiException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A change to a job's log levels, as the user wrote it.
 *
 * @param defaultLevel null to leave it
 * @param overrides by logger; a null level removes that override
 */
public record LevelChange(
    @Nullable String defaultLevel, @Nullable Map<String, @Nullable String> overrides) {
  private static final int MAX_OVERRIDES = 500;
  private static final Pattern LOGGER = Pattern.compile("\\S(.{0,298}\\S)?");

  LogLevels applyTo(LogLevels levels) {
    Map<String, LogLevel> merged = new HashMap<>(levels.overrides());
    if (overrides != null) {
      overrides.forEach((logger, level) -> override(merged, logger, level));
    }
    if (merged.size() > Math.max(MAX_OVERRIDES, levels.overrides().size())) {
      throw ApiException.invalid(
          "A job can have at most %d overrides. Override a package in place of its classes."
              .formatted(MAX_OVERRIDES));
    }
    return new LogLevels(
        defaultLevel == null ? levels.defaultLevel() : parse(defaultLevel), merged);
  }

  private static void override(
      Map<String, LogLevel> levels, String logger, @Nullable String level) {
    if (level == null) {
      levels.remove(logger);
    } else if (LOGGER.matcher(logger).matches()) {
      levels.put(logger, parse(level));
    } else {
      throw ApiException.invalid(
          "A logger's name must be a package or class of 1 to 300 characters, with no space around"
              + " it.");
    }
  }

  private static LogLevel parse(String level) {
    try {
      return LogLevel.parse(level);
    } catch (IllegalArgumentException e) {
      throw ApiException.invalid(String.valueOf(e.getMessage()));
    }
  }
}
