package dev.taillight.worker.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.worker.capture.program.EveryCall;
import dev.taillight.worker.capture.program.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs {@link EveryCall} once for each set-up, with the user's level at INFO and the job's at
 * DEBUG.
 */
@ParameterizedClass
@EnumSource(SetUp.class)
class CaptureTest {
  @TempDir static Path temporary;

  private static Outcome outcome;

  @Parameter SetUp setUp;

  @BeforeParameterizedClassInvocation
  static void run(SetUp setUp) throws Exception {
    outcome = setUp.run(EveryCall.class, Files.createDirectory(temporary.resolve(setUp.name())));
  }

  @Test
  void eachCallThroughEachApiIsOneEntry() {
    List<String> expected =
        new ArrayList<>(
            List.of(
                "DEBUG app.Slf4j api debug 1",
                "INFO app.Slf4j api info 1 two",
                "WARNING app.Slf4j api warn 1 2 3",
                "ERROR app.Slf4j api error 1",
                "DEBUG app.Slf4j api debug failure 1",
                "DEBUG app.Jul api debug 1",
                "INFO app.Jul api info",
                "ERROR app.Jul api error",
                "DEBUG app.Log4j1 api debug",
                "WARNING app.Log4j1 api warn",
                "ERROR app.Log4j1 api error",
                "DEBUG app.Log4j2 api debug 1",
                "INFO app.Log4j2 api info 1",
                "ERROR app.Log4j2 api error",
                "DEBUG app.Commons api debug",
                "INFO app.Commons api info",
                "ERROR app.Commons api error"));
    if (setUp.hasFluentApi()) {
      expected.addAll(List.of("DEBUG app.Fluent api debug 1", "ERROR app.Fluent api error"));
    }
    expected.removeIf(line -> !setUp.canLowerLevels() && line.matches("DEBUG app.(?!Jul).*"));

    assertThat(texts(group("api"))).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(group("api"))
        .allSatisfy(line -> {
          assertThat(List.of(line.thread(), line.step(), line.stage(), line.work()))
              .containsExactly(group("print line").get(0).thread(), Job.STEP, "S1", "7");
          assertThat(line.mdc()).isEqualTo(Map.of("order", "42"));
          if (line.message().matches(".*(error|failure).*")) {
            assertThat(line.exception())
                .startsWith("java.lang.IllegalStateException: boom\n\tat ")
                .contains("Caused by: java.io.IOException: cause");
          } else {
            assertThat(line.exception()).isEmpty();
          }
        });
  }

  @Test
  void aLineHasTheStepOfTheMomentItWasLogged() {
    assertThat(group("step")).extracting(LogLine::step).containsExactly(Job.OTHER_STEP, Job.STEP);
  }

  @Test
  void printedTextIsOneEntryALineAndConsoleAppendersAddNone() {
    List<LogLine> printed =
        lines()
            .filter(line -> line.logger().startsWith("System.") && line.exception().isEmpty())
            .toList();

    assertThat(texts(printed))
        .containsExactly(
            "INFO System.out print line",
            "INFO System.out print in 2 pieces",
            "INFO System.out print two\nlines",
            "INFO System.out print bytes é",
            "ERROR System.err print error",
            "ERROR System.err print after traces",
            "INFO System.out print unfinished");
    assertThat(printed.get(0).mdc()).isEqualTo(Map.of("order", "42"));
    assertThat(printed.get(0).thread()).matches("\\d+");
  }

  @Test
  void aPrintedStackTraceIsOneEntry() {
    List<LogLine> traces =
        lines()
            .filter(line -> line.logger().equals("System.err") && !line.exception().isEmpty())
            .toList();

    assertThat(traces)
        .extracting(line -> line.message().replace("java.lang.IllegalStateException: ", ""))
        .containsExactlyInAnyOrder(
            "trace to the stream",
            "trace through a writer",
            "trace right after another",
            "trace longer than a buffer",
            "Exception in thread \"dying\" trace uncaught");
    assertThat(traces)
        .extracting(LogLine::exception)
        .allMatch(text -> text.matches("(?s).*Suppressed: .*\nCaused by: .*\\.\\.\\. \\d+ more\n"));
  }

  @Test
  void everyKindOfLoggerIsCapturedAlsoAfterItsConfigurationChanges() {
    for (String group : List.of("first", "reloaded", "changed")) {
      List<String> expected = new ArrayList<>();
      for (String logger : List.of("app.apart.A", "app.filtered", "app.async.A", "app.added.A")) {
        for (String call :
            List.of("DEBUG %s %s debug", "INFO %s %s info", "WARNING %s %s secret")) {
          expected.add(call.formatted(logger, group));
        }
      }
      if (!setUp.canLowerLevels()) {
        expected.removeIf(line -> line.startsWith("DEBUG") && !line.contains("apart.A changed"));
        expected.removeIf(line -> line.contains("filtered changed"));
      }
      if (setUp == SetUp.JUL && !group.equals("changed")) {
        // A logger's own filter in java.util.logging comes before every handler.
        expected.remove("WARNING app.filtered " + group + " secret");
      }
      assertThat(texts(group(group))).containsExactlyInAnyOrderElementsOf(expected);
    }
    assertThat(group("ended")).isEmpty();
  }

  @Test
  void theUsersOwnOutputStaysTheSame() throws IOException {
    for (String stream : List.of("out", "err")) {
      String[] passes = outcome.file(stream).split(EveryCall.NEXT_PASS);
      assertThat(passes[2]).contains("print").isEqualTo(passes[1]);
    }
    try (Stream<Path> files = Files.list(outcome.folder().resolve("stock"))) {
      List<String> names =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".log"))
              .toList();
      assertThat(names).contains("main.log", "apart.log", "queued.log", "added.log");
      for (String name : names) {
        assertThat(outcome.file("watched/" + name))
            .as(name)
            .isNotEmpty()
            .isEqualTo(outcome.file("stock/" + name));
      }
    }
  }

  @Test
  void hostileArgumentsAndExceptionsHarmNothing() {
    List<LogLine> lines = outcome.lines("hostile", LogType.WORKER);

    assertThat(outcome.lines("hostile", LogType.JOB_MESSAGE))
        .noneMatch(line -> line.message().contains("failed"));
    assertThat(lines)
        .extracting(LogLine::message)
        .containsOnlyOnce("hostile inner", "hostile outer");
    // log4j-jul leaves an anonymous logger to the JDK, with no handler above it.
    assertThat(group(lines, "hostile anonymous")).hasSize(setUp == SetUp.LOG4J2_NEWEST ? 0 : 1);
    assertThat(group(lines, "hostile [")).hasSize(1);
    // Log4j 2 itself discards a call whose message throws as its event is made.
    assertThat(lines)
        .filteredOn(line -> line.logger().equals("app.Jul"))
        .hasSize(setUp == SetUp.LOG4J2_NEWEST ? 0 : 1);
    assertThat(lines)
        .filteredOn(line -> line.logger().equals("app.Nulls"))
        .hasSize(setUp.canLowerLevels() ? 2 : 1);
    if (setUp.canLowerLevels()) {
      // slf4j-jdk14 formats before any hook of ours, until it catches its own stack overflow.
      assertThat(group(lines, "hostile endless"))
          .hasSizeBetween(1, setUp == SetUp.JUL ? Integer.MAX_VALUE : 3);
      assertThat(group(lines, "hostile cycle"))
          .singleElement()
          .matches(line -> line.exception().contains("CIRCULAR REFERENCE"));
      assertThat(group(lines, "hostile unreadable"))
          .singleElement()
          .matches(line -> line.exception().contains("Calls.hostile"));
    }
  }

  @Test
  void levelsChangedOnARunningJobTakeEffect() {
    List<String> expected =
        setUp.canLowerLevels()
            ? List.of(
                "set the level to TRACE", "lowered", "lowered", "set the level to WARN", "last")
            : List.of("set the level to TRACE", "last");

    assertThat(outcome.lines("changing", LogType.WORKER))
        .extracting(LogLine::message)
        .isEqualTo(expected);
  }

  @Test
  void onlyLog4j1HasAnythingToWarnOf() {
    assertThat(outcome.jobMessages())
        .hasSize(setUp.canLowerLevels() ? 0 : 1)
        .allMatch(
            message -> message.contains("Log4j 1 discards lines that the job's levels ask for"));
  }

  private static Stream<LogLine> lines() {
    return outcome.lines("job", LogType.WORKER).stream();
  }

  private static List<LogLine> group(String name) {
    return group(lines().toList(), name);
  }

  private static List<LogLine> group(List<LogLine> lines, String name) {
    return lines.stream().filter(line -> line.message().startsWith(name)).toList();
  }

  private static List<String> texts(List<LogLine> lines) {
    return lines.stream()
        .map(line -> line.severity() + " " + line.logger() + " " + line.message())
        .toList();
  }
}
