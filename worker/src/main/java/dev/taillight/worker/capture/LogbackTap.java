package dev.taillight.worker.capture;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/**
 * Captures Logback, and all that is bridged into it, without touching its levels. A turbo filter
 * lets through the calls that only the job wants, an appender copies every event, and a filter on
 * each of the user's appenders stops those calls again.
 */
final class LogbackTap implements Tap {
  private final LoggerContext loggers;
  private final Logger root;
  private final LogSink sink;
  private final TurboFilter gate = new Gate();
  private final Filter<ILoggingEvent> guard = new Guard();
  private final Appender<ILoggingEvent> copier = new Copier();
  private final Set<Appender<ILoggingEvent>> guarded =
      Collections.newSetFromMap(new IdentityHashMap<>());

  LogbackTap(LoggerContext loggers, LogSink sink) {
    this.loggers = loggers;
    this.root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    this.sink = sink;
    copier.setContext(loggers);
  }

  static Optional<Tap> onCurrentContext(LogSink sink) {
    return LoggerFactory.getILoggerFactory() instanceof LoggerContext loggers
        ? Optional.of(new LogbackTap(loggers, sink))
        : Optional.empty();
  }

  @Override
  public void refresh() {
    // A reloaded configuration has stopped and removed all that was ours.
    copier.start();
    for (Logger logger : loggers.getLoggerList()) {
      logger.iteratorForAppenders().forEachRemaining(this::guard);
      if (logger == root || !logger.isAdditive()) {
        logger.addAppender(copier);
      } else {
        logger.detachAppender(copier);
      }
    }
    if (!loggers.getTurboFilterList().contains(gate)) {
      gate.start();
      loggers.addTurboFilter(gate);
    }
  }

  @Override
  public void close() {
    loggers.getTurboFilterList().remove(gate);
    loggers.getLoggerList().forEach(logger -> logger.detachAppender(copier));
    guarded.forEach(
        appender ->
            setFilters(
                appender,
                appender.getCopyOfAttachedFiltersList().stream()
                    .filter(filter -> filter != guard)));
  }

  private void guard(Appender<ILoggingEvent> appender) {
    // Another job's copier is no appender of the user's.
    if (!appender.getClass().getName().equals(Copier.class.getName()) && guarded.add(appender)) {
      setFilters(
          appender,
          Stream.concat(Stream.of(guard), appender.getCopyOfAttachedFiltersList().stream()));
    }
  }

  private static void setFilters(
      Appender<ILoggingEvent> appender, Stream<Filter<ILoggingEvent>> filters) {
    List<Filter<ILoggingEvent>> ordered = filters.toList();
    appender.clearAllFilters();
    ordered.forEach(appender::addFilter);
  }

  private boolean onlyJobWants(Logger logger, Level level) {
    Level own = logger.getEffectiveLevel();
    return !level.isGreaterOrEqual(own)
        && sink.insistsOn(
            logger.getName(), levelOf(level), own.levelInt > root.getEffectiveLevel().levelInt);
  }

  private static LogLevel levelOf(Level level) {
    return switch (level.levelInt) {
      case Level.ERROR_INT -> LogLevel.ERROR;
      case Level.WARN_INT -> LogLevel.WARN;
      case Level.INFO_INT -> LogLevel.INFO;
      case Level.DEBUG_INT -> LogLevel.DEBUG;
      default -> LogLevel.TRACE;
    };
  }

  private final class Gate extends TurboFilter {
    @Override
    public FilterReply decide(
        Marker marker,
        Logger logger,
        Level level,
        String format,
        Object[] arguments,
        Throwable thrown) {
      return onlyJobWants(logger, level) ? FilterReply.ACCEPT : FilterReply.NEUTRAL;
    }
  }

  private final class Guard extends Filter<ILoggingEvent> {
    @Override
    public FilterReply decide(ILoggingEvent event) {
      Logger logger = loggers.getLogger(event.getLoggerName());
      return onlyJobWants(logger, event.getLevel()) && !userAccepts(logger, event)
          ? FilterReply.DENY
          : FilterReply.NEUTRAL;
    }

    @SuppressWarnings("deprecation") // Logback 1.2 has no list of markers.
    private boolean userAccepts(Logger logger, ILoggingEvent event) {
      for (TurboFilter filter : loggers.getTurboFilterList()) {
        if (!filter.getClass().getName().equals(Gate.class.getName())
            && filter.decide(
                    event.getMarker(),
                    logger,
                    event.getLevel(),
                    event.getMessage(),
                    event.getArgumentArray(),
                    null)
                == FilterReply.ACCEPT) {
          return true;
        }
      }
      return false;
    }
  }

  private final class Copier extends UnsynchronizedAppenderBase<ILoggingEvent> {
    // The inherited method drops a line that is logged while another is being formatted.
    @Override
    public void doAppend(ILoggingEvent event) {
      append(event);
    }

    @Override
    protected void append(ILoggingEvent event) {
      Throwable thrown =
          event.getThrowableProxy() instanceof ThrowableProxy proxy ? proxy.getThrowable() : null;
      OpenLine line = sink.open(event.getLoggerName(), levelOf(event.getLevel()), thrown);
      if (line != null) {
        line.commit(
            event.getTimeStamp(),
            OpenLine.render(ILoggingEvent::getFormattedMessage, event),
            thrown,
            line.mdcOf(event.getMDCPropertyMap()));
      }
    }
  }
}
