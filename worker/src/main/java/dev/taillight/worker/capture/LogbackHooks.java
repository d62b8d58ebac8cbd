package dev.taillight.worker.capture;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggerContextListener;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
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
 * fluent API, so a filter on each of the user's appenders stops what comes through that way.
 */
final class LogbackHooks {
  private final LoggerContext loggers;
  private final Logger root;
  private final LogSink sink;
  private final Problems problems;
  private final TurboFilter gate = new Gate();
  private final Filter<ILoggingEvent> guard = new Guard();
  private final LoggerContextListener onReset = new ResetListener();
  private final Map<Logger, Copier> copiers = new ConcurrentHashMap<>();
  private final Map<Logger, Logger[]> lineages = new ConcurrentHashMap<>();
  private final Map<String, Logger> opened = new ConcurrentHashMap<>();
  private final Set<Appender<ILoggingEvent>> guarded =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private volatile boolean closed;

  LogbackHooks(LoggerContext loggers, LogSink sink, Problems problems) {
    this.loggers = loggers;
    this.root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    this.sink = sink;
    this.problems = problems;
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
    copiers.forEach(
        (logger, copier) -> {
          synchronized (logger) {
            logger.detachAppender(copier);
          }
        });
    List.copyOf(guarded).forEach(appender -> setGuarded(appender, false));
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
    opened.putIfAbsent(logger.getName(), logger);
    attach(topOf(logger));
    for (Logger ancestor : lineageOf(logger)) {
      for (Iterator<Appender<ILoggingEvent>> all = ancestor.iteratorForAppenders();
          all.hasNext(); ) {
        Appender<ILoggingEvent> appender = all.next();
        if (!Copies.isOf(Copier.class, appender)
            && !appender.getCopyOfAttachedFiltersList().contains(guard)) {
          guarded.add(appender);
          setGuarded(appender, true);
        }
      }
    }
  }

  /** The first filter to decide wins, so ours goes first. */
  private void setGuarded(Appender<ILoggingEvent> appender, boolean wanted) {
    synchronized (appender) {
      List<Filter<ILoggingEvent>> filters = appender.getCopyOfAttachedFiltersList();
      filters.remove(guard);
      if (wanted && !closed) {
        filters.add(0, guard);
      }
      appender.clearAllFilters();
      filters.forEach(appender::addFilter);
    }
  }

  /** Whether the gate is there, and no turbo filter of the user's comes after it. */
  private boolean hasLastWord() {
    boolean last = false;
    for (TurboFilter filter : loggers.getTurboFilterList()) {
      last = filter == gate || (last && Copies.isOf(Gate.class, filter));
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

  private final class Gate extends TurboFilter {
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
      int count = arguments == null ? 0 : arguments.length;
      Throwable thrown =
          given == null
                  && arguments != null
                  && count > 0
                  && arguments[count - 1] instanceof Throwable last
              ? last
              : given;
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

  private final class Guard extends Filter<ILoggingEvent> {
    @Override
    public FilterReply decide(ILoggingEvent event) {
      try {
        Logger logger = opened.get(event.getLoggerName());
        return logger != null
                && !event.getLevel().isGreaterOrEqual(logger.getEffectiveLevel())
                && !userAccepts(logger, event)
            ? FilterReply.DENY
            : FilterReply.NEUTRAL;
      } catch (Throwable e) {
        problems.misfit(Library.LOGBACK, e);
        return FilterReply.NEUTRAL;
      }
    }

    @SuppressWarnings("deprecation") // Logback 1.2 has no list of markers.
    private boolean userAccepts(Logger logger, ILoggingEvent event) {
      for (TurboFilter filter : loggers.getTurboFilterList()) {
        FilterReply reply =
            Copies.isOf(Gate.class, filter)
                ? FilterReply.NEUTRAL
                : filter.decide(
                    event.getMarker(),
                    logger,
                    event.getLevel(),
                    event.getMessage(),
                    event.getArgumentArray(),
                    thrownOf(event));
        if (reply != FilterReply.NEUTRAL) {
          return reply == FilterReply.ACCEPT;
        }
      }
      return false;
    }
  }

  private static @Nullable Throwable thrownOf(ILoggingEvent event) {
    return event.getThrowableProxy() instanceof ThrowableProxy proxy ? proxy.getThrowable() : null;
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
      Throwable thrown = thrownOf(event);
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
