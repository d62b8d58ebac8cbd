package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.LineOpener;
import dev.taillight.worker.log.OpenLine;
import java.beans.PropertyChangeListener;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.async.AsyncLoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.core.filter.BurstFilter;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.apache.logging.log4j.core.impl.LogEventFactory;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.spi.AbstractLogger;
import org.jspecify.annotations.Nullable;

/**
 * Captures one Log4j 2 context without touching its levels or appenders. A {@link Log4j2Gate} lets
 * through the calls that only a job wants. Each logger configuration's event factory, which runs
 * once a call and on the calling thread, copies the event. A filter then stops the job's own events
 * before the user's filters and appenders see them.
 */
final class Log4j2Hooks {
  /** A {@code toString} may log while its own line is being made, but that line's may not. */
  private static final int DEEPEST = 2;

  private static final Layers<LogEventFactory, Copier> COPIERS = new Layers<>(Copier.class);

  private final LoggerContext context;
  private final LogSink sink;
  private final Problems problems;
  private final @Nullable Log4j2Tickets tickets;
  private final Filter gate = new Log4j2Gate(this);
  private final PropertyChangeListener onReload;
  private final Map<String, Opened> opened = new ConcurrentHashMap<>();

  private volatile boolean closed;

  /** A logger whose calls the gate has let through, and the user's level for it at that time. */
  private record Opened(Logger logger, int rank) {}

  Log4j2Hooks(LoggerContext context, LogSink sink, Problems problems) {
    this.context = context;
    this.sink = sink;
    this.problems = problems;
    tickets =
        context instanceof AsyncLoggerContext ? new Log4j2Tickets(context, sink, problems) : null;
    onReload = event -> problems.attempt(Library.LOG4J_2, this::refresh);
    context.addPropertyChangeListener(onReload);
  }

  /** A replaced configuration keeps its hooks, for the calls that are still passing through it. */
  void refresh() {
    Configuration configuration = context.getConfiguration();
    // A stopped context's configuration is a constant that all contexts share.
    if (closed || context.isStopping() || context.isStopped()) {
      return;
    }
    configsOf(configuration).forEach(this::attach);
    if (tickets != null) {
      tickets.attach(configuration);
    }
    synchronized (configuration) {
      if (!closed && !filtersOf(configuration.getFilter()).contains(gate)) {
        configuration.addFilter(gate);
      }
    }
  }

  void awaitQueued() {
    if (tickets != null) {
      tickets.awaitRedeemed();
    }
  }

  void close() {
    closed = true;
    context.removePropertyChangeListener(onReload);
    Configuration configuration = context.getConfiguration();
    synchronized (configuration) {
      configuration.removeFilter(gate);
    }
    if (tickets != null) {
      tickets.close();
    }
    configsOf(configuration).forEach(this::detach);
  }

  /** Whether to enable a call that the logger's own level would discard. */
  boolean letsThrough(Logger logger, @Nullable Level level) {
    try {
      int rank = logger.getLevel().intLevel();
      if (level == null || level.intLevel() <= rank) {
        // The user may have added this logger's configuration a moment ago.
        if (COPIERS.ownIn(logger.get().getLogEventFactory()) == null) {
          attach(logger.get());
        }
        return false;
      }
      boolean silenced = rank < context.getConfiguration().getRootLogger().getLevel().intLevel();
      if (!sink.insistsOn(logger.getName(), levelOf(level), silenced)
          || AbstractLogger.getRecursionDepth() >= DEEPEST) {
        return false;
      }
      attach(logger.get());
      Opened known = opened.get(logger.getName());
      if (known == null || known.rank() != rank) {
        opened.put(logger.getName(), new Opened(logger, rank));
      }
      return !closed;
    } catch (Throwable e) {
      problems.misfit(Library.LOG4J_2, e);
      return false;
    }
  }

  private void attach(LoggerConfig config) {
    if (isGuarded(config) && COPIERS.ownIn(config.getLogEventFactory()) != null) {
      return;
    }
    synchronized (config) {
      if (!closed && !isGuarded(config)) {
        // The first filter to decide wins, so ours goes first. No filter is ever missing meanwhile.
        List<Filter> others = filtersOf(config.getFilter());
        config.addFilter(new Guard(config));
        others.forEach(config::addFilter);
        others.forEach(config::removeFilter);
      }
      if (!closed && COPIERS.ownIn(config.getLogEventFactory()) == null) {
        config.setLogEventFactory(new Copier(config.getLogEventFactory()));
      }
    }
  }

  private void detach(LoggerConfig config) {
    synchronized (config) {
      config.setLogEventFactory(COPIERS.withoutOwn(config.getLogEventFactory()));
      filtersOf(config.getFilter()).stream()
          .filter(Guard.class::isInstance)
          .forEach(config::removeFilter);
    }
  }

  private void copy(LogEvent event, LineOpener opener) {
    String logger = Objects.requireNonNullElse(event.getLoggerName(), "");
    OpenLine line = opener.open(logger, levelOf(event.getLevel()), event.getThrown());
    if (line != null) {
      line.commit(
          event.getTimeMillis(),
          OpenLine.render(Message::getFormattedMessage, event.getMessage()),
          event.getThrown(),
          mdcOf(event, line));
    }
  }

  /** Whether this event would not exist but for the gate. */
  private boolean isOnlyForJobs(LogEvent event) {
    Opened known = event.getLoggerName() == null ? null : opened.get(event.getLoggerName());
    if (known == null
        || event.getLevel().intLevel()
            <= Math.max(known.rank(), known.logger().getLevel().intLevel())) {
      return false;
    }
    Filter all = context.getConfiguration().getFilter();
    return all == gate || !userAccepts(all, known.logger(), event);
  }

  /** Asks the user's context-wide filters again, but for the one that counts its calls. */
  private static boolean userAccepts(@Nullable Filter all, Logger logger, LogEvent event) {
    for (Filter filter : filtersOf(all)) {
      if (Copies.isOf(Log4j2Gate.class, filter) || filter instanceof BurstFilter) {
        continue;
      }
      Filter.Result result = filter.filter(event);
      if (result == Filter.Result.NEUTRAL) {
        result =
            filter.filter(
                logger, event.getLevel(), event.getMarker(), event.getMessage(), event.getThrown());
      }
      if (result != Filter.Result.NEUTRAL) {
        return result == Filter.Result.ACCEPT;
      }
    }
    return false;
  }

  private static Map<String, String> mdcOf(LogEvent event, OpenLine line) {
    if (event.getContextData().isEmpty()) {
      return Map.of();
    }
    Map<String, String> mdc = new TreeMap<>();
    event.getContextData().forEach((key, value) -> line.keep(key, value, mdc));
    return mdc;
  }

  private static LogLevel levelOf(Level level) {
    int rank = level.intLevel();
    if (rank <= Level.WARN.intLevel()) {
      return rank <= Level.ERROR.intLevel() ? LogLevel.ERROR : LogLevel.WARN;
    }
    return rank <= Level.INFO.intLevel()
        ? LogLevel.INFO
        : rank <= Level.DEBUG.intLevel() ? LogLevel.DEBUG : LogLevel.TRACE;
  }

  private static boolean isGuarded(LoggerConfig config) {
    Filter filter = config.getFilter();
    if (filter instanceof CompositeFilter all) {
      for (Filter each : all.getFiltersArray()) {
        if (each instanceof Guard) {
          return true;
        }
      }
    }
    return filter instanceof Guard;
  }

  private static List<Filter> filtersOf(@Nullable Filter filter) {
    return filter instanceof CompositeFilter all
        ? List.of(all.getFiltersArray())
        : filter == null ? List.of() : List.of(filter);
  }

  private static Stream<LoggerConfig> configsOf(Configuration configuration) {
    return Stream.concat(
        configuration.getLoggers().values().stream(), Stream.of(configuration.getRootLogger()));
  }

  private final class Copier implements LogEventFactory, Layer<LogEventFactory> {
    private final AtomicReference<@Nullable LogEventFactory> below;

    Copier(LogEventFactory theirs) {
      below = new AtomicReference<>(theirs);
    }

    @Override
    public AtomicReference<@Nullable LogEventFactory> get() {
      return below;
    }

    @Override
    public LogEvent createEvent(
        String logger,
        Marker marker,
        String fqcn,
        Level level,
        Message message,
        List<Property> properties,
        Throwable thrown) {
      return copied(
          requireNonNull(below.get())
              .createEvent(logger, marker, fqcn, level, message, properties, thrown));
    }

    @Override
    public LogEvent createEvent(
        String logger,
        Marker marker,
        String fqcn,
        StackTraceElement location,
        Level level,
        Message message,
        List<Property> properties,
        Throwable thrown) {
      return copied(
          requireNonNull(below.get())
              .createEvent(logger, marker, fqcn, location, level, message, properties, thrown));
    }

    private LogEvent copied(LogEvent event) {
      try {
        if (!closed) {
          copy(event, sink);
        }
      } catch (Throwable e) {
        problems.misfit(Library.LOG4J_2, e);
      }
      return event;
    }
  }

  /** Log4j may ask it several times about one event, and on any thread. */
  private final class Guard extends AbstractFilter {
    private final LoggerConfig config;

    Guard(LoggerConfig config) {
      this.config = config;
    }

    @Override
    public Result filter(LogEvent event) {
      boolean deny = false;
      try {
        deny = isOnlyForJobs(event);
        if (tickets != null) {
          tickets.redeem(event, opener -> copy(event, opener));
          if (deny) {
            showToNextGuard(event);
          }
        }
      } catch (Throwable e) {
        problems.misfit(Library.LOG4J_2, e);
      }
      return deny ? Result.DENY : Result.NEUTRAL;
    }

    /** Another job may hold this event's ticket. */
    private void showToNextGuard(LogEvent event) {
      List<Filter> filters = filtersOf(config.getFilter());
      filters.stream()
          .skip(filters.indexOf(this) + 1L)
          .filter(filter -> Copies.isOf(Guard.class, filter))
          .forEach(filter -> filter.filter(event));
    }
  }
}
