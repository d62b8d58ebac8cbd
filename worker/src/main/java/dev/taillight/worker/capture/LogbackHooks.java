package dev.taillight.worker.capture;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.EventArgUtil;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggerContextListener;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.spi.FilterReply;
import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.helpers.FormattingTuple;
import org.slf4j.helpers.MessageFormatter;

/**
 * Captures a Logback context without touching its levels. An appender copies the user's events. A
 * turbo filter copies the calls that only a job wants, so that they never become events. It must
 * also say yes to {@code isDebugEnabled()}, which looks just like {@code debug(null)} and opens the
 * fluent API, so {@link LogbackGuards} stop what comes through that way.
 */
final class LogbackHooks {
  private final LoggerContext loggers;
  private final Logger root;
  private final LogSink sink;
  private final Problems problems;
  private final TurboFilter gate = new Gate();
  private final LogbackGuards guards;
  private final LoggerContextListener onReset = new ResetListener();
  private final Map<Logger, Copier> copiers = new ConcurrentHashMap<>();
  private final Map<Logger, Logger[]> lineages = new ConcurrentHashMap<>();
  private volatile boolean closed;

  LogbackHooks(LoggerContext loggers, LogSink sink, Problems problems) {
    this.loggers = loggers;
    this.root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    this.sink = sink;
    this.problems = problems;
    this.guards = new LogbackGuards(loggers, problems);
  }

  void refresh() {
    attach(root);
    List<TurboFilter> filters = loggers.getTurboFilterList();
    synchronized (filters) {
      if (!closed && !loggers.getCopyOfListenerList().contains(onReset)) {
        loggers.addListener(onReset);
      }
      if (!closed && !hasLastWord()) {
        filters.remove(gate);
        gate.start();
        filters.add(gate);
      }
    }
  }

  void close() {
    closed = true;
    List<TurboFilter> filters = loggers.getTurboFilterList();
    synchronized (filters) {
      loggers.removeListener(onReset);
      filters.remove(gate);
    }
    copiers.forEach((logger, copier) -> {
      synchronized (logger) {
        logger.detachAppender(copier);
      }
    });
    guards.close();
  }

  private void attach(Logger top) {
    Copier copier = copiers.get(top);
    if (copier == null || !top.isAttached(copier)) {
      Copier attached = copiers.computeIfAbsent(top, owner -> new Copier(owner));
      synchronized (top) {
        if (!closed) {
          attached.start();
          top.addAppender(attached);
        }
      }
    }
  }

  /** The last logger whose appenders get this one's events. */
  private Logger topOf(Logger logger) {
    for (Logger ancestor : lineageOf(logger)) {
      if (!ancestor.isAdditive()) {
        return ancestor;
      }
    }
    return root;
  }

  /** This logger and its ancestors, which Logback shows only by their names. */
  private Logger[] lineageOf(Logger logger) {
    Logger[] lineage = lineages.get(logger);
    if (lineage == null) {
      String name = logger.getName();
      Stream<Logger> named =
          IntStream.iterate(name.length(), end -> end > 0, end -> end - 1)
              .filter(end -> end == name.length() || ".$".indexOf(name.charAt(end)) >= 0)
              .mapToObj(end -> loggers.getLogger(name.substring(0, end)));
      lineage = Stream.concat(named, Stream.of(root)).toArray(Logger[]::new);
      lineages.put(logger, lineage);
    }
    return lineage;
  }

  private void open(Logger logger) {
    guards.expect(logger);
    attach(topOf(logger));
    for (Logger ancestor : lineageOf(logger)) {
      for (Iterator<Appender<ILoggingEvent>> all = ancestor.iteratorForAppenders();
          all.hasNext(); ) {
        Appender<ILoggingEvent> appender = all.next();
        if (!Copies.isOf(Copier.class, appender)) {
          guards.guard(appender);
        }
      }
    }
  }

  /** Whether the gate is there, and no turbo filter of the user's comes after it. */
  private boolean hasLastWord() {
    boolean last = false;
    for (TurboFilter filter : loggers.getTurboFilterList()) {
      last = filter.equals(gate) || (last && Copies.isOf(Gate.class, filter));
    }
    return last;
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

  final class Gate extends TurboFilter {
    @Override
    public FilterReply decide(
        Marker marker,
        Logger logger,
        Level level,
        @Nullable String format,
        Object @Nullable [] arguments,
        @Nullable Throwable thrown) {
      try {
        int rank = logger.getEffectiveLevel().levelInt;
        if (level.levelInt >= rank) {
          // The user may have removed our appender, or made a logger non-additive, a moment ago.
          attach(topOf(logger));
          return FilterReply.NEUTRAL;
        }
        boolean silenced = rank > root.getEffectiveLevel().levelInt;
        if (!sink.insistsOn(logger.getName(), levelOf(level), silenced)) {
          return FilterReply.NEUTRAL;
        }
        if ((format == null && arguments == null && thrown == null) || !hasLastWord()) {
          open(logger);
          return closed ? FilterReply.NEUTRAL : FilterReply.ACCEPT;
        }
        copy(logger, level, format, arguments, thrown);
        return FilterReply.DENY;
      } catch (Throwable e) {
        problems.misfit(Library.LOGBACK, e);
        return FilterReply.NEUTRAL;
      }
    }

    private void copy(
        Logger logger,
        Level level,
        @Nullable String format,
        Object @Nullable [] arguments,
        @Nullable Throwable given) {
      Throwable thrown = given != null ? given : EventArgUtil.extractThrowable(arguments);
      OpenLine line = sink.open(logger.getName(), levelOf(level), thrown);
      if (line != null) {
        Function<Object[], FormattingTuple> formatter =
            given == null
                ? all -> MessageFormatter.arrayFormat(format, all)
                : all -> MessageFormatter.arrayFormat(format, all, given);
        line.commit(
            System.currentTimeMillis(),
            OpenLine.render(
                all -> formatter.apply(all).getMessage(),
                arguments == null ? new Object[0] : arguments),
            thrown,
            line.currentMdc());
      }
    }
  }

  private final class Copier extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private final Logger owner;

    Copier(Logger owner) {
      this.owner = owner;
      setContext(loggers);
    }

    // The inherited method drops a line that is logged while another is being formatted.
    @Override
    public void doAppend(ILoggingEvent event) {
      try {
        // A logger that has become additive again passes the event on to another copier.
        if (owner == root || !owner.isAdditive()) {
          append(event);
        }
      } catch (Throwable e) {
        problems.misfit(Library.LOGBACK, e);
      }
    }

    @Override
    protected void append(ILoggingEvent event) {
      Throwable thrown = LogbackGuards.thrownOf(event);
      String logger = Objects.requireNonNullElse(event.getLoggerName(), "");
      OpenLine line = sink.open(logger, levelOf(event.getLevel()), thrown);
      if (line != null) {
        line.commit(
            event.getTimeStamp(),
            OpenLine.render(ILoggingEvent::getFormattedMessage, event),
            thrown,
            line.mdcOf(event.getMDCPropertyMap()));
      }
    }
  }

  /** Reloading a configuration begins with a reset, which removes all appenders and filters. */
  private final class ResetListener implements LoggerContextListener {
    @Override
    public boolean isResetResistant() {
      return true;
    }

    @Override
    public void onReset(LoggerContext context) {
      problems.attempt(Library.LOGBACK, LogbackHooks.this::refresh);
    }

    @Override
    public void onStart(LoggerContext context) {}

    @Override
    public void onStop(LoggerContext context) {}

    @Override
    public void onLevelChange(Logger logger, Level level) {}
  }
}
