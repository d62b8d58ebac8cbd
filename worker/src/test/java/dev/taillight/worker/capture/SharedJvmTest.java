package dev.taillight.worker.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.worker.capture.program.TwoJobs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SharedJvmTest {
  /** The program itself checks that all is put back, and that each class loader is collected. */
  @ParameterizedTest
  @EnumSource(names = {"LOG4J2_AS_ON_FLINK", "LOG4J2_ALL_ASYNC", "LOGBACK", "JUL"})
  void jobsKeepTheirOwnLevelsAndLeaveNothingBehind(SetUp setUp, @TempDir Path folder)
      throws Exception {
    Outcome outcome = setUp.run(TwoJobs.class, folder);

    assertLines(outcome, "shared", List.of("DEBUG", "TRACE", "INFO"));
    assertLines(outcome, "own-forward", List.of("DEBUG", "TRACE", "INFO"));
    assertLines(outcome, "own-mixed", List.of("TRACE", "INFO", "DEBUG"));
    assertThat(outcome.file("main.log")).contains("error").doesNotContain("debug", "trace");
  }

  /** Each running job logs once before each ending. */
  private static void assertLines(Outcome outcome, String round, List<String> endings) {
    for (String level : endings) {
      List<String> once = new ArrayList<>(List.of("error", "info", "printed"));
      once.addAll(level.equals("INFO") ? List.of() : List.of("debug", "debug"));
      once.addAll(level.equals("TRACE") ? List.of("trace", "trace") : List.of());
      String job = round + "-" + level;
      assertThat(outcome.lines(job, LogType.WORKER))
          .extracting(LogLine::message)
          .containsExactlyInAnyOrderElementsOf(
              Collections.nCopies(endings.indexOf(level) + 1, once).stream()
                  .flatMap(List::stream)
                  .map(call -> job + " " + call)
                  .toList());
    }
  }
}
