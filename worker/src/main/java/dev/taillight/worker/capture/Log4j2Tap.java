package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import java.beans.PropertyChangeListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.apache.logging.log4j.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * Captures Log4j 2, and all that is bridged into it, without touching its levels or appenders. A
 * {@link Log4j2Gate} lets through the calls that only the job wants. A filter on each logger's
 * configuration copies every event, and stops those again before any appender sees them.
 */
final class Log4j2Tap implements Tap {
  private final LoggerContext context;
  private final LogSink sink;
  private final PropertyChangeListener onReload = event -> refresh();
  private final Map<LoggerConfig, Copier> copiers = new HashMap<>();

  private volatile @Nullable Log4j2Gate gate;
  private boolean closed;

  Log4j2Tap(LoggerContext context, LogSink sink) {
    this.context = context;
    this.sink = sink;
    context.addPropertyChangeListener(onReload);
  }

  static Optional<Tap> onCurrentContext(LogSink sink) {
    return LogManager.getContext(false) instanceof LoggerContext context
        ? Optional.of(new Log4j2Tap(context, sink))
        : Optional.empty();
  }

  static LogLevel levelOf(Level level) {
    int rank = level.intLevel();
    if (rank <= Level.WARN.intLevel()) {
      return rank <= Level.ERROR.intLevel() ? LogLevel.ERROR : LogLevel.WARN;
    }
    return rank <= Level.INFO.intLevel()
        ? LogLevel.INFO
        : rank <= Level.DEBUG.intLevel() ? LogLevel.DEBUG : LogLevel.TRACE;
  }

  @Override
  public synchronized void refresh() {
    if (closed) {
      return;
    }
    Configuration configuration = context.getConfiguration();
    Log4j2Gate current = gate;
    Log4j2Gate fresh = null;
    if (current == null || current.configuration() != configuration) {
      detach();
      fresh = new Log4j2Gate(configuration, sink);
    }
    List<LoggerConfig> configs = new ArrayList<>(configuration.getLoggers().values());
    configs.add(configuration.getRootLogger());
    configs.forEach(
        config -> copiers.computeIfAbsent(config, unseen -> attach(configuration, unseen)));
    // Only now: with a copier missing, what the gate lets through would reach the appenders.
    if (fresh != null) {
      gate = fresh;
      configuration.addFilter(fresh);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    context.removePropertyChangeListener(onReload);
    detach();
  }

  private Copier attach(Configuration configuration, LoggerConfig config) {
    // The first filter to accept or deny decides, so ours must come before the user's.
    Copier copier = new Copier(configuration, config);
    Filter theirs = config.getFilter();
    List<Filter> others =
        theirs instanceof CompositeFilter all
            ? List.of(all.getFiltersArray())
            : Stream.ofNullable(theirs).toList();
    others.forEach(config::removeFilter);
    config.addFilter(copier);
    others.forEach(config::addFilter);
    return copier;
  }

  private void detach() {
    Log4j2Gate current = gate;
    if (current != null) {
      current.configuration().removeFilter(current);
    }
    copiers.forEach(LoggerConfig::removeFilter);
    copiers.clear();
  }

  private final class Copier extends AbstractFilter {
    private final Configuration configuration;
    private final LoggerConfig config;

    Copier(Configuration configuration, LoggerConfig config) {
      this.configuration = configuration;
      this.config = config;
    }

    @Override
    public Result filter(LogEvent event) {
      String logger = Objects.requireNonNullElse(event.getLoggerName(), "");
      // An event passes its logger's own configuration first, and then that one's parents.
      if (configuration.getLoggerConfig(logger) != config) {
        return Result.NEUTRAL;
      }
      Log4j2Gate current = gate;
      boolean onlyForUs =
          !event.getLevel().isMoreSpecificThan(config.getLevel())
              && current != null
              && current.aloneLetThrough(context.getLogger(logger), event);
      OpenLine line = sink.open(logger, levelOf(event.getLevel()), event.getThrown());
      if (line != null) {
        line.commit(
            event.getTimeMillis(),
            OpenLine.render(Message::getFormattedMessage, event.getMessage()),
            event.getThrown(),
            mdcOf(event, line));
      }
      return onlyForUs ? Result.DENY : Result.NEUTRAL;
    }

    private Map<String, String> mdcOf(LogEvent event, OpenLine line) {
      if (event.getContextData().isEmpty()) {
        return Map.of();
      }
      Map<String, String> mdc = new TreeMap<>();
      event
          .getContextData()
          .forEach(
              (key, value) -> {
                if (value != null && line.keepsMdc(key)) {
                  mdc.put(key, OpenLine.render(Object::toString, value));
                }
              });
      return mdc;
    }

    // AbstractFilter's equality is by results alone, and filters are removed by equality.
    @Override
    public boolean equals(Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(this);
    }
  }
}
