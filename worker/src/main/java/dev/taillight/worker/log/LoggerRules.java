package dev.taillight.worker.log;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a job's levels mean for each logger, worked out once per logger. */
final class LoggerRules {
  private static final int LOGGERS_KEPT = 10_000;

  private static final List<String> SHUFFLE =
      List.of(
          "org.apache.spark.shuffle.",
          "org.apache.spark.network.shuffle.",
          "org.apache.spark.MapOutputTracker",
          "org.apache.spark.storage.ShuffleBlockFetcherIterator",
          "org.apache.spark.util.collection.",
          "org.apache.flink.runtime.io.network.",
          "org.apache.flink.runtime.io.disk.",
          "org.apache.flink.runtime.shuffle.",
          "org.apache.flink.runtime.operators.sort.");

  private static final List<String> ENGINE =
      List.of(
          "org.apache.spark.",
          "org.sparkproject.",
          "org.apache.flink.",
          "org.apache.pekko.",
          "io.netty.",
          "org.apache.beam.runners.");

  /**
   * They log an error or a warning whenever an SDK harness hangs up, at a job's good end too. A
   * crash is in the system log, and a broken stream fails its work item.
   */
  private static final List<String> HANG_UPS =
      List.of(
          "org.apache.beam.sdk.fn.data.BeamFnDataGrpcMultiplexer",
          "org.apache.beam.runners.fnexecution.control.FnApiControlClient",
          "org.apache.beam.runners.fnexecution.logging.GrpcLoggingService");

  /**
   * How one logger's lines are treated.
   *
   * @param named whether an override names this logger or its package
   */
  record Rule(LogType type, LogLevel level, boolean named) {}

  private final LogLevels levels;
  private final LogLevel lowest;
  private final Map<String, Rule> rules = new ConcurrentHashMap<>();

  LoggerRules(LogLevels levels) {
    this.levels = levels;
    this.lowest = levels.lowest();
  }

  LogLevels levels() {
    return levels;
  }

  LogLevel lowest() {
    return lowest;
  }

  Rule of(String logger) {
    Rule rule = rules.get(logger);
    if (rule == null) {
      boolean named = levels.overrideOf(logger).isPresent();
      rule =
          new Rule(
              typeOf(logger),
              !named && HANG_UPS.contains(logger) ? LogLevel.OFF : levels.levelOf(logger),
              named);
      if (rules.size() < LOGGERS_KEPT) {
        rules.put(logger, rule);
      }
    }
    return rule;
  }

  /**
   * Whether the job wants a line that the back end's own configuration would discard. The default
   * level does not speak for the engine's loggers. Nor does it, unless it was lowered, for a logger
   * that the user silenced: that may have been done to keep something out of the logs.
   */
  boolean insistsOn(String logger, LogLevel level, boolean silenced) {
    Rule rule = of(logger);
    return rule.level().admits(level)
        && (rule.named()
            || (rule.type() == LogType.WORKER
                && (!silenced || rule.level().admits(LogLevel.DEBUG))));
  }

  private static LogType typeOf(String logger) {
    if (SHUFFLE.stream().anyMatch(logger::startsWith)) {
      return LogType.SHUFFLER;
    }
    return ENGINE.stream().anyMatch(logger::startsWith) ? LogType.HARNESS : LogType.WORKER;
  }
}
