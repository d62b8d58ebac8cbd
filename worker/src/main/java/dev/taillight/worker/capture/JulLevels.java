package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Filter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers java.util.logging's levels as far as the jobs need, since it has no hook before its level
 * check, and keeps the extra records from the user's handlers.
 */
final class JulLevels {
  // This map also keeps the loggers, and so their levels, from being collected.
  private final Map<Logger, Change> changes = new ConcurrentHashMap<>();
  private final Map<Handler, Guard> guards = new HashMap<>();

  private record Change(@Nullable Level original, Level lowered) {}

  void apply(List<LogLevels> jobs, List<Logger> loggers) {
    Map<Logger, Level> needed = new HashMap<>();
    for (LogLevels job : jobs) {
      need(needed, Logger.getLogger(""), job.defaultLevel());
      job.overrides().forEach((name, level) -> need(needed, Logger.getLogger(name), level));
      for (Logger logger : loggers) {
        String name = logger.getName();
        // A logger's own level is overruled only by an override or by a lowered default.
        if (ownLevel(logger) != null
            && (job.overrideOf(name).isPresent() || job.defaultLevel().admits(LogLevel.DEBUG))) {
          need(needed, logger, job.levelOf(name));
        }
      }
    }
    if (needed.isEmpty()) {
      restore();
      return;
    }
    loggers.stream()
        .flatMap(logger -> Stream.of(logger.getHandlers()))
        .filter(handler -> !JulTap.isCopier(handler))
        .forEach(this::guard);
    List.copyOf(changes.keySet()).stream()
        .filter(logger -> !needed.containsKey(logger))
        .forEach(this::restore);
    needed.forEach(
        (logger, level) -> {
          changes.put(logger, new Change(ownLevel(logger), level));
          if (!level.equals(logger.getLevel())) {
            logger.setLevel(level);
          }
        });
  }

  void restore() {
    List.copyOf(changes.keySet()).forEach(this::restore);
    guards.forEach(
        (handler, guard) -> {
          guard.ended = true;
          handler.setFilter(guard.withoutEnded(handler.getFilter()));
        });
    guards.clear();
  }

  private void restore(Logger logger) {
    logger.setLevel(ownLevel(logger));
    changes.remove(logger);
  }

  private void need(Map<Logger, Level> needed, Logger logger, LogLevel wanted) {
    Level level =
        switch (wanted) {
          case TRACE -> Level.FINEST;
          case DEBUG -> Level.FINE;
          case INFO -> Level.INFO;
          case WARN -> Level.WARNING;
          case ERROR -> Level.SEVERE;
          case OFF -> Level.OFF;
        };
    if (level.intValue() < originalRank(logger)) {
      needed.merge(logger, level, (a, b) -> a.intValue() <= b.intValue() ? a : b);
    }
  }

  private void guard(Handler handler) {
    Guard guard = guards.get(handler);
    if (guard == null || !guard.isWithin(handler.getFilter())) {
      guard = new Guard(handler.getFilter());
      guards.put(handler, guard);
      handler.setFilter(guard);
    }
  }

  /** The level that the user gave this logger, before or since it was lowered. */
  @SuppressWarnings(
      "ReferenceEquality") // Only the very object that was set here is not the user's.
  private @Nullable Level ownLevel(Logger logger) {
    Change change = changes.get(logger);
    return change != null && change.lowered() == logger.getLevel()
        ? change.original()
        : logger.getLevel();
  }

  private int originalRank(@Nullable Logger origin) {
    for (Logger logger = origin; logger != null; logger = logger.getParent()) {
      Level level = ownLevel(logger);
      if (level != null) {
        return level.intValue();
      }
    }
    return Level.INFO.intValue();
  }

  private final class Guard implements Filter, Layer<@Nullable Filter> {
    private final @Nullable Filter theirs;
    private volatile boolean ended;

    Guard(@Nullable Filter theirs) {
      this.theirs = theirs;
    }

    @Override
    public boolean isLoggable(LogRecord record) {
      Logger logger =
          ended
              ? null
              : LogManager.getLogManager()
                  .getLogger(Objects.requireNonNullElse(record.getLoggerName(), ""));
      return (logger == null || record.getLevel().intValue() >= originalRank(logger))
          && (theirs == null || theirs.isLoggable(record));
    }

    @Override
    public @Nullable Filter get() {
      return theirs;
    }

    @Override
    public boolean getAsBoolean() {
      return ended;
    }
  }
}
