package dev.taillight.worker.capture;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.apache.logging.log4j.message.Message;

/**
 * Enables, for a job's own threads, the calls that the job's levels ask for. Log4j asks it before
 * each level check. The inherited overloads would pack their arguments into an array on every
 * disabled call, so each is overridden.
 */
final class Log4j2Gate extends AbstractFilter {
  private final Configuration configuration;
  private final LogSink sink;

  Log4j2Gate(Configuration configuration, LogSink sink) {
    this.configuration = configuration;
    this.sink = sink;
  }

  Configuration configuration() {
    return configuration;
  }

  /** Whether this event would not exist but for this gate. */
  boolean aloneLetThrough(Logger logger, LogEvent event) {
    Filter first = configuration.getFilter();
    return decide(logger, event.getLevel()) == Result.ACCEPT
        && !(first instanceof CompositeFilter && first.filter(event) == Result.ACCEPT);
  }

  private Result decide(Logger logger, Level level) {
    Level own = logger.getLevel();
    if (level.intLevel() <= own.intLevel()) {
      return Result.NEUTRAL;
    }
    boolean silenced = own.intLevel() < configuration.getRootLogger().getLevel().intLevel();
    return sink.insistsOn(logger.getName(), Log4j2Tap.levelOf(level), silenced)
        ? Result.ACCEPT
        : Result.NEUTRAL;
  }

  @Override
  public Result filter(
      Logger logger, Level level, Marker marker, Message message, Throwable thrown) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger, Level level, Marker marker, Object message, Throwable thrown) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger, Level level, Marker marker, String message, Object... arguments) {
    return decide(logger, level);
  }

  @Override
  public Result filter(Logger logger, Level level, Marker marker, String message, Object p0) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger, Level level, Marker marker, String message, Object p0, Object p1) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger, Level level, Marker marker, String message, Object p0, Object p1, Object p2) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      Marker marker,
      String message,
      Object p0,
      Object p1,
      Object p2,
      Object p3) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      Marker marker,
      String message,
      Object p0,
      Object p1,
      Object p2,
      Object p3,
      Object p4) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      Marker marker,
      String message,
      Object p0,
      Object p1,
      Object p2,
      Object p3,
      Object p4,
      Object p5) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      Marker marker,
      String message,
      Object p0,
      Object p1,
      Object p2,
      Object p3,
      Object p4,
      Object p5,
      Object p6) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      Marker marker,
      String message,
      Object p0,
      Object p1,
      Object p2,
      Object p3,
      Object p4,
      Object p5,
      Object p6,
      Object p7) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      Marker marker,
      String message,
      Object p0,
      Object p1,
      Object p2,
      Object p3,
      Object p4,
      Object p5,
      Object p6,
      Object p7,
      Object p8) {
    return decide(logger, level);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      Marker marker,
      String message,
      Object p0,
      Object p1,
      Object p2,
      Object p3,
      Object p4,
      Object p5,
      Object p6,
      Object p7,
      Object p8,
      Object p9) {
    return decide(logger, level);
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
