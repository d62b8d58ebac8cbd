package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import dev.taillight.worker.thread.OwnThreads;
import java.beans.PropertyChangeListener;
import java.util.List;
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
import org.apache.logging.log4j.core.impl.LogEventFactory;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.spi.AbstractLogger;
import org.jspecify.annotations.Nullable;

/**
 * Captures one Log4j 2 context without touching its levels or appenders. A {@link Log4j2Gate} lets
 * through the calls that only a job wants. Each logger configuration's event factory, which runs
 * once a call and on the calling thread, copies the event. {@link Log4j2Guards} then stop the
 * events that only a job wanted.
 */
final class Log4j2Hooks {
  private static final Layers<LogEventFactory, Copier> COPIERS = new Layers<>(Copier.class);

  private final LoggerContext context;
  private final LogSink sink;
  private final Problems problems;
  private final @Nullable Log4j2Tickets tickets;
  private final Filter gate = new Log4j2Gate(this);
  private final PropertyChangeListener onReload;
  private final Log4j2Guards guards;

  private volatile boolean closed;

  Log4j2Hooks(LoggerContext context, LogSink sink, Problems problems) {
    this.context = context;
    this.sink = sink;
    this.problems = problems;
    tickets =
        context instanceof AsyncLoggerContext ? new Log4j2Tickets(context, sink, problems) : null;
    guards = new Log4j2Guards(context, gate, tickets, problems);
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
      if (!closed && !Log4j2Guards.filtersOf(configuration.getFilter()).contains(gate)) {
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
      if (!sink.insistsOn(logger.getName(), Log4j2Events.levelOf(level), silenced)
          || AbstractLogger.getRecursionDepth() >= OwnThreads.DEEPEST) {
        return false;
      }
      attach(logger.get());
      guards.expect(logger, rank);
      return !closed;
    } catch (Throwable e) {
      problems.misfit(Library.LOG4J_2, e);
      return false;
    }
  }

  private void attach(LoggerConfig config) {
    if (Log4j2Guards.isGuarded(config) && COPIERS.ownIn(config.getLogEventFactory()) != null) {
      return;
    }
    synchronized (config) {
      if (!closed && !Log4j2Guards.isGuarded(config)) {
        guards.guard(config);
      }
      if (!closed && COPIERS.ownIn(config.getLogEventFactory()) == null) {
        config.setLogEventFactory(new Copier(config.getLogEventFactory()));
      }
    }
  }

  private void detach(LoggerConfig config) {
    synchronized (config) {
      config.setLogEventFactory(COPIERS.withoutOwn(config.getLogEventFactory()));
      Log4j2Guards.unguard(config);
    }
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
          Log4j2Events.copy(event, sink);
        }
      } catch (Throwable e) {
        problems.misfit(Library.LOG4J_2, e);
      }
      return event;
    }
  }
}
