package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/** Captures java.util.logging, and all that is bridged into it, with a handler at its root. */
final class JulTap implements Tap {
  /** These pass records on to a back end that has its own tap. */
  private static final Set<String> BRIDGES =
      Set.of(
          "org.slf4j.bridge.SLF4JBridgeHandler", "org.apache.logging.log4j.jul.Log4jBridgeHandler");

  private static final ClassValue<Boolean> IS_BRIDGE = new IsBridge();

  private final LogManager manager = LogManager.getLogManager();
  private final Logger root = Logger.getLogger("");
  private final LogSink sink;
  private final Problems problems;
  private final Runnable onReload;
  private final JulLevels levels = new JulLevels();
  private final JulGuards guards = new JulGuards(this::copyStopped);
  private final Formatter formatter = new SimpleFormatter();
  private final Map<Logger, Handler> copiers = new ConcurrentHashMap<>();

  private volatile boolean closed;

  JulTap(LogSink sink, Problems problems) {
    this.sink = sink;
    this.problems = problems;
    onReload = () -> problems.attempt(Library.JUL, this::refresh);
    manager.addConfigurationListener(onReload);
  }

  /** With log4j-jul's manager, each logger and its level are Log4j 2's under another name. */
  static boolean isReplacedByLog4j2() {
    return LogManager.getLogManager().getClass().getName().startsWith("org.apache.logging.log4j.");
  }

  @Override
  public void refresh() {
    List<Logger> loggers =
        Collections.list(manager.getLoggerNames()).stream()
            .map(manager::getLogger)
            .filter(Objects::nonNull)
            .toList();
    loggers.stream().filter(JulTap::isTop).forEach(this::attach);
    Map<Logger, Level> needs = JulLevels.needs(sink.levels(), loggers);
    if (!needs.isEmpty()) {
      loggers.forEach(this::guard);
      needs.keySet().forEach(this::guard);
    }
    levels.apply(needs);
  }

  // Nothing says when a logger is made or changed.
  @Override
  public void tick(long nowNanos) {
    refresh();
  }

  @Override
  public void close() {
    closed = true;
    manager.removeConfigurationListener(onReload);
    levels.close();
    guards.close();
    copiers.forEach((logger, copier) -> {
      synchronized (copier) {
        logger.removeHandler(copier);
      }
    });
  }

  private void attach(Logger top) {
    Handler copier = copiers.computeIfAbsent(top, owner -> new Copier(owner));
    // Asking first makes the root's handlers, under a lock that a reset holds as it closes ours.
    if (!List.of(top.getHandlers()).contains(copier)) {
      synchronized (copier) {
        if (!closed) {
          top.removeHandler(copier);
          top.addHandler(copier);
        }
      }
    }
  }

  private void guard(Logger logger) {
    guards.guard(logger);
    for (Handler handler : logger.getHandlers()) {
      if (!Copies.isOf(Copier.class, handler)) {
        guards.guard(handler);
      }
    }
  }

  private void copyStopped(Logger origin, LogRecord record) {
    try {
      boolean silenced = JulLevels.usersRank(origin) > JulLevels.usersRank(root);
      // The level may have been lowered for another job.
      if (sink.insistsOn(origin.getName(), levelOf(record.getLevel()), silenced)) {
        copy(record);
      }
    } catch (Throwable e) {
      problems.misfit(Library.JUL, e);
    }
  }

  private void copy(LogRecord record) {
    String name = Objects.requireNonNullElse(record.getLoggerName(), "");
    OpenLine line = sink.open(name, levelOf(record.getLevel()), record.getThrown());
    if (line != null) {
      line.commit(
          record.getMillis(),
          OpenLine.render(formatter::formatMessage, record),
          record.getThrown(),
          line.currentMdc());
    }
  }

  /** Rounds down, as Dataflow does: CONFIG and FINER are DEBUG. */
  private static LogLevel levelOf(Level level) {
    int rank = level.intValue();
    if (rank >= Level.WARNING.intValue()) {
      return rank >= Level.SEVERE.intValue() ? LogLevel.ERROR : LogLevel.WARN;
    }
    return rank >= Level.INFO.intValue()
        ? LogLevel.INFO
        : rank >= Level.FINE.intValue() ? LogLevel.DEBUG : LogLevel.TRACE;
  }

  /** Whether records go no further up than this logger. */
  private static boolean isTop(Logger logger) {
    return logger.getParent() == null || !logger.getUseParentHandlers();
  }

  private static @Nullable Logger next(Logger logger) {
    return isTop(logger) ? null : logger.getParent();
  }

  private static boolean isBridged(Logger origin) {
    for (Logger logger = origin; logger != null; logger = next(logger)) {
      for (Handler handler : logger.getHandlers()) {
        if (IS_BRIDGE.get(handler.getClass())) {
          return true;
        }
      }
    }
    return false;
  }

  private static final class IsBridge extends ClassValue<Boolean> {
    @Override
    protected Boolean computeValue(Class<?> type) {
      return BRIDGES.contains(type.getName())
          || (type.getSuperclass() != null && get(type.getSuperclass()));
    }
  }

  private final class Copier extends Handler {
    private final Logger owner;

    Copier(Logger owner) {
      this.owner = owner;
    }

    @Override
    public void publish(@Nullable LogRecord record) {
      try {
        if (record != null && isTop(owner)) {
          take(record);
        }
      } catch (Throwable e) {
        problems.misfit(Library.JUL, e);
      }
    }

    private void take(LogRecord record) {
      Logger origin = JulGuards.originOf(record);
      if (origin != null && JulGuards.isOnlyForJobs(origin, record)) {
        // The logger is newer than the last refresh.
        for (Logger logger = origin; logger != null; logger = next(logger)) {
          guard(logger);
        }
        if (!isBridged(origin)) {
          copyStopped(origin, record);
        }
      } else if (sink.hasJob() && !isBridged(origin == null ? owner : origin)) {
        copy(record);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
