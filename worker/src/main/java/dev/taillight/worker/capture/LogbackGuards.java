package dev.taillight.worker.capture;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the events that exist only because {@link LogbackHooks.Gate} said yes from the user's
 * appenders, with a filter on each.
 */
final class LogbackGuards {
  private final LoggerContext loggers;
  private final Problems problems;
  private final Filter<ILoggingEvent> guard = new Guard();
  private final Map<String, Logger> opened = new ConcurrentHashMap<>();
  private final Set<Appender<ILoggingEvent>> guarded =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private volatile boolean closed;

  LogbackGuards(LoggerContext loggers, Problems problems) {
    this.loggers = loggers;
    this.problems = problems;
  }

  static @Nullable Throwable thrownOf(ILoggingEvent event) {
    return event.getThrowableProxy() instanceof ThrowableProxy proxy ? proxy.getThrowable() : null;
  }

  /** The gate is letting a call through that is below the user's level for this logger. */
  void expect(Logger logger) {
    opened.putIfAbsent(logger.getName(), logger);
  }

  void guard(Appender<ILoggingEvent> appender) {
    if (!appender.getCopyOfAttachedFiltersList().contains(guard)) {
      guarded.add(appender);
      setGuarded(appender, true);
    }
  }

  void close() {
    closed = true;
    List.copyOf(guarded).forEach(appender -> setGuarded(appender, false));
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
            Copies.isOf(LogbackHooks.Gate.class, filter)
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
}
