package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Lowers java.util.logging's levels as far as the jobs need, since it has no hook before them. */
final class JulLevels {
  private static final Layers<Level, Lowered> LAYERS = new Layers<>(Lowered.class);

  // This set also keeps the loggers, and so their levels, from being collected.
  private final Set<Logger> lowered = ConcurrentHashMap.newKeySet();

  private volatile boolean closed;

  /** A level that remembers the one it replaced, and that no user's level is mistaken for. */
  @SuppressWarnings("serial") // It is never serialized.
  private static final class Lowered extends Level implements Layer<Level> {
    private final Level needed;
    private final AtomicReference<@Nullable Level> below;

    Lowered(Level needed, Level lowest, @Nullable Level below) {
      super(lowest.getName(), lowest.intValue());
      this.needed = needed;
      this.below = new AtomicReference<>(below);
    }

    @Override
    public AtomicReference<@Nullable Level> get() {
      return below;
    }
  }

  /** The level that this logger has by the user's own settings. */
  static int usersRank(@Nullable Logger origin) {
    for (Logger logger = origin; logger != null; logger = logger.getParent()) {
      Level level = LAYERS.original(logger.getLevel());
      if (level != null) {
        return level.intValue();
      }
    }
    return Level.INFO.intValue();
  }

  /** The level that each logger must have, where the user's is too high for some job. */
  static Map<Logger, Level> needs(List<LogLevels> jobs, List<Logger> loggers) {
    Set<Logger> withLevels = new HashSet<>();
    loggers.stream().filter(logger -> logger.getLevel() != null).forEach(withLevels::add);
    jobs.forEach(
        job -> job.overrides().keySet().forEach(name -> withLevels.add(Logger.getLogger(name))));
    Map<Logger, Level> needs = new HashMap<>();
    for (Logger logger : withLevels) {
      // A level that the user gave a logger is overruled only by an override or a lowered default.
      boolean isSet = logger.getParent() != null && LAYERS.original(logger.getLevel()) != null;
      for (LogLevels job : jobs) {
        Level level = julLevelOf(job.levelOf(logger.getName()));
        if (level.intValue() < usersRank(logger)
            && (!isSet
                || job.overrideOf(logger.getName()).isPresent()
                || job.defaultLevel().admits(LogLevel.DEBUG))) {
          needs.merge(logger, level, JulLevels::lowerOf);
        }
      }
    }
    return needs;
  }

  void apply(Map<Logger, Level> needs) {
    lowered.stream().filter(logger -> !needs.containsKey(logger)).forEach(this::restore);
    needs.forEach(this::lower);
  }

  void close() {
    closed = true;
    lowered.forEach(this::restore);
  }

  private void lower(Logger logger, Level needed) {
    lowered.add(logger);
    synchronized (logger) {
      Lowered own = LAYERS.ownIn(logger.getLevel());
      if (!closed && (own == null || !own.needed.equals(needed))) {
        Level rest = LAYERS.withoutOwn(logger.getLevel());
        logger.setLevel(new Lowered(needed, rest == null ? needed : lowerOf(needed, rest), rest));
      }
    }
  }

  private void restore(Logger logger) {
    synchronized (logger) {
      if (LAYERS.ownIn(logger.getLevel()) != null) {
        logger.setLevel(LAYERS.withoutOwn(logger.getLevel()));
      }
      lowered.remove(logger);
    }
  }

  private static Level lowerOf(Level one, Level other) {
    return one.intValue() <= other.intValue() ? one : other;
  }

  private static Level julLevelOf(LogLevel level) {
    return switch (level) {
      case TRACE -> Level.FINEST;
      case DEBUG -> Level.FINE;
      case INFO -> Level.INFO;
      case WARN -> Level.WARNING;
      case ERROR -> Level.SEVERE;
      case OFF -> Level.OFF;
    };
  }
}
