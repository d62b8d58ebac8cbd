package dev.taillight.worker.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogType;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoggerRulesTest {
  private static final Map<String, LogLevel> OVERRIDES =
      Map.of(
          "com.acme",
          LogLevel.DEBUG,
          "com.acme.Noisy",
          LogLevel.OFF,
          "org.apache.spark.sql",
          LogLevel.INFO);

  @ParameterizedTest
  @CsvSource({
    "com.acme.Parse, WORKER, DEBUG",
    "com.acme.Noisy$Inner, WORKER, OFF",
    "com.acmeish.Parse, WORKER, WARN",
    "'', WORKER, WARN",
    "org.apache.beam.sdk.io.TextIO, WORKER, WARN",
    "org.apache.beam.runners.spark.SparkRunner, HARNESS, WARN",
    "org.apache.spark.sql.Dataset, HARNESS, INFO",
    "org.apache.sparkle.Main, WORKER, WARN",
    "org.apache.spark.shuffle.sort.Sorter, SHUFFLER, WARN",
    "org.apache.flink.runtime.io.disk.Spiller, SHUFFLER, WARN"
  })
  void aLoggersNameDecidesItsLogAndItsLevel(String logger, LogType type, LogLevel level) {
    LoggerRules.Rule rule = new LoggerRules(new LogLevels(LogLevel.WARN, OVERRIDES)).of(logger);

    assertThat(rule.type()).isEqualTo(type);
    assertThat(rule.level()).isEqualTo(level);
  }

  @ParameterizedTest
  @CsvSource({
    "INFO, app.Main, INFO, false, true", "INFO, app.Main, DEBUG, false, false",
    "INFO, app.Main, INFO, true, false", "DEBUG, app.Main, INFO, true, true",
    "INFO, com.acme.Parse, DEBUG, true, true", "TRACE, com.acme.Noisy, ERROR, false, false",
    "TRACE, org.apache.spark.Executor, INFO, false, false",
        "WARN, org.apache.spark.sql.Dataset, INFO, true, true"
  })
  void theJobOverrulesTheBackEndOnlyWhereItWasAskedTo(
      LogLevel byDefault, String logger, LogLevel call, boolean silenced, boolean insists) {
    assertThat(
            new LoggerRules(new LogLevels(byDefault, OVERRIDES)).insistsOn(logger, call, silenced))
        .isEqualTo(insists);
  }

  @Test
  void loggersPastThoseKeptStillGetTheirLevel() {
    LoggerRules rules = new LoggerRules(new LogLevels(LogLevel.WARN, OVERRIDES));

    assertThat(IntStream.range(0, 11_000).mapToObj(each -> rules.of("com.acme.L" + each).level()))
        .containsOnly(LogLevel.DEBUG);
  }

  @Test
  void aHarnessThatHangsUpIsLoggedOnlyUnderAnOverride() {
    String logger = "org.apache.beam.runners.fnexecution.control.FnApiControlClient";
    LogLevels byDefault = new LogLevels(LogLevel.TRACE, Map.of());
    LogLevels overridden = new LogLevels(LogLevel.INFO, Map.of("org.apache.beam", LogLevel.WARN));

    assertThat(new LoggerRules(byDefault).of(logger).level()).isEqualTo(LogLevel.OFF);
    assertThat(new LoggerRules(overridden).of(logger).level()).isEqualTo(LogLevel.WARN);
  }
}
