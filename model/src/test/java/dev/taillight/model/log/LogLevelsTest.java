package dev.taillight.model.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogLevelsTest {
  private final LogLevels levels =
      new LogLevels(LogLevel.WARN, Map.of("a.b", LogLevel.DEBUG, "a.b.C", LogLevel.OFF));

  @ParameterizedTest
  @CsvSource({
    "a.b,DEBUG",
    "a.b.D,DEBUG",
    "a.b.C,OFF",
    "a.b.C$Inner,OFF",
    "a.b.Cat,DEBUG",
    "a.b$C,OFF",
    "a.bc,WARN",
    "a,WARN",
    "'',WARN",
    ".a,WARN"
  })
  void theNearestOverrideWins(String logger, LogLevel expected) {
    assertThat(levels.levelOf(logger)).isEqualTo(expected);
  }

  @Test
  void theLowestLevelCountsOverrides() {
    assertThat(levels.lowest()).isEqualTo(LogLevel.DEBUG);
  }

  @ParameterizedTest
  @ValueSource(strings = {"warn", "WARN", "WARNING", " Warning "})
  void warnHasSeveralSpellings(String text) {
    assertThat(LogLevel.parse(text)).isEqualTo(LogLevel.WARN);
  }

  @Test
  void aBadLevelSaysWhatIsAllowed() {
    assertThatThrownBy(() -> LogLevel.parse("loud"))
        .hasMessage("'loud' is not a log level. Use one of OFF, ERROR, WARN, INFO, DEBUG, TRACE.");
  }
}
