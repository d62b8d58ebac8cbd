package dev.taillight.worker.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.worker.capture.program.OneLine;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          slf4j-nop-2.0.20 log4j-api-2.20.0 | slf4j-nop is its provider; log4j-api has no back end
          logback-classic-1.2.13 logback-core-1.2.13 | slf4j-api has no provider of its version
          slf4j-simple-2.0.20 | slf4j-simple prints
          slf4j-jdk14-2.0.20 jul-to-slf4j-2.0.20 | jul-to-slf4j and slf4j-jdk14 are both
          log4j-over-slf4j-2.0.20 slf4j-reload4j-2.0.20 | log4j-over-slf4j and slf4j-reload4j
          log4j-api-2.20.0 log4j-to-slf4j-2.20.0 log4j-slf4j2-impl-2.20.0 | log4j-to-slf4j and log4j-slf4j2-impl
          """)
  void jarsThatLoopOrDiscardAreNamedAndTheJobRunsOn(String jars, String problems) throws Exception {
    Outcome outcome = Outcome.of("slf4j-api-2.0.20 " + jars, "", OneLine.class, folder);

    assertThat(String.join("\n", outcome.jobMessages())).contains(problems.split("; "));
    assertThat(outcome.lines("job", LogType.WORKER))
        .extracting(LogLine::message)
        .contains("a line");
  }

  @Test
  void aTapThatFailsLaterIsReportedOnceAndTheCallerNeverKnows() throws Exception {
    Outcome outcome = SetUp.LOGBACK.run(OneLine.class, folder, "and fail");

    assertThat(outcome.jobMessages())
        .containsOnlyOnce(
            "On worker worker: Some lines of Logback are not captured: its tap failed with"
                + " java.lang.NoSuchMethodError: an engine's changed method. Use Logback 1.2.13 or"
                + " later.");
    assertThat(outcome.file("out")).contains("once", "twice");
  }
}
