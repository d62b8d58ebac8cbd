package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Captures java.util.logging, and all that is bridged into it, with a handler at its root. */
final class JulTap implements Tap {
  /** These pass records on to a back end that has its own tap. */
  private static final Set<String> BRIDGES =
      Set.of(
          "org.slf4j.bridge.SLF4JBridgeHandler", "org.apache.logging.log4j.jul.Log4jBridgeHandler");

  private final LogSink sink;
  private final JulLevels levels = new JulLevels();
  private final Formatter formatter = new SimpleFormatter();
  private final Map<Logger, Handler> copiers = new HashMap<>();

  JulTap(LogSink sink) {
    this.sink = sink;
  }

  /** Rounds down, as Dataflow does: CONFIG and FINER are DEBUG. */
  static LogLevel levelOf(Level level) {
    int rank = level.intValue();
    if (rank >= Level.WARNING.intValue()) {
      return rank >= Level.SEVERE.intValue() ? LogLevel.ERROR : LogLevel.WARN;
    }
    return rank >= Level.INFO.intValue()
        ? LogLevel.INFO
        : rank >= Level.FINE.intValue() ? LogLevel.DEBUG : LogLevel.TRACE;
  }

  static boolean isCopier(Handler handler) {
    return handler.getClass().getName().equals(Copier.class.getName());
  }

  @Override
  public void refresh() {
    LogManager manager = LogManager.getLogManager();
    List<Logger> loggers =
        Collections.list(manager.getLoggerNames()).stream()
            .map(manager::getLogger)
            .filter(Objects::nonNull)
            .toList();
    for (Logger logger : loggers) {
      if (isTop(logger)) {
        Handler copier = copiers.computeIfAbsent(logger, Copier::new);
        if (!List.of(logger.getHandlers()).contains(copier)) {
          logger.addHandler(copier);
        }
      }
    }
    levels.apply(sink.levels(), loggers);
  }

  @Override
  public void close() {
    levels.restore();
    copiers.forEach(Logger::removeHandler);
  }

  /** Whether records go no further up than this logger. */
  private static boolean isTop(Logger logger) {
    return logger.getParent() == null || !logger.getUseParentHandlers();
  }

  private static boolean isBridged(@Nullable Logger origin) {
    for (Logger logger = origin;
        logger != null;
        logger = isTop(logger) ? null : logger.getParent()) {
      for (Handler handler : logger.getHandlers()) {
        if (BRIDGES.contains(handler.getClass().getName())) {
          return true;
        }
      }
    }
    return false;
  }

  private final class Copier extends Handler {
    private final Logger owner;

    Copier(Logger owner) {
      this.owner = owner;
    }

    @Override
    public void publish(LogRecord record) {
      String name = Objects.requireNonNullElse(record.getLoggerName(), "");
      if (!isTop(owner)
          || isBridged(
              Objects.requireNonNullElse(LogManager.getLogManager().getLogger(name), owner))) {
        return;
      }
      OpenLine line = sink.open(name, levelOf(record.getLevel()), record.getThrown());
      if (line != null) {
        line.commit(
            record.getMillis(),
            OpenLine.render(formatter::formatMessage, record),
            record.getThrown(),
            line.mdcOf(MDC.getCopyOfContextMap()));
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
