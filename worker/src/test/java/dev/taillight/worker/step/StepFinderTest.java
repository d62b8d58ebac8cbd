package dev.taillight.worker.step;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepFinderTest {
  private static final String RUNNER = "org.apache.beam.runners.core.SimpleDoFnRunner";

  private static final StepFinder STEPS =
      new StepFinder(
          new StepTable(
              List.of("Read", "Count", "Count/Sum", "Parse"),
              Map.of(
                  Sum.class.getName(),
                  "Count/Sum",
                  Parse.class.getName(),
                  "Parse",
                  Shared.class.getName(),
                  ""),
              List.of("Count"),
              List.of("Count/Sum"),
              List.of("Parse")));

  private record Sum(Supplier<String> body) {
    String run() {
      return body.get();
    }
  }

  private record Parse(Supplier<String> body) {
    String run() {
      return body.get();
    }
  }

  private record Shared(Supplier<String> body) {
    String run() {
      return body.get();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Read, Read",
    "Count/Sum/ParDo(X)/Y, Count/Sum",
    "Count/Other, Count",
    "Reader, ''",
    "/, ''",
    "'', ''"
  })
  void aBeamNameLiesInItsNearestStep(String name, String step) {
    assertThat(STEPS.ofBeamName(name)).isEqualTo(step);
  }

  @Test
  void aMarkWinsOverTheStack() {
    assertThat(new Sum(() -> STEPS.ofCaller("Read/Inner", true)).run()).isEqualTo("Read");
    assertThat(new Sum(() -> STEPS.ofCaller("Parse", false)).run()).isEqualTo("Parse");
  }

  @Test
  void withoutAMarkTheOutermostKnownClassDecides() {
    assertThat(new Sum(() -> new Parse(() -> STEPS.ofCaller(null, false)).run()).run())
        .isEqualTo("Count/Sum");
    assertThat(new Shared(() -> STEPS.ofCaller(null, false)).run()).isEmpty();
    assertThat(STEPS.ofCaller(null, false)).isEmpty();
  }

  @Test
  void aPushedCombinerIsNotTakenForTheStepThatFeedsIt() {
    assertThat(new Sum(() -> STEPS.ofCaller("Parse", true)).run()).isEqualTo("Count/Sum");
    assertThat(new Shared(() -> STEPS.ofCaller("Parse", true)).run()).isEmpty();
    assertThat(STEPS.ofCaller("Parse", true)).isEqualTo("Parse");
  }

  @Test
  void aFailureBelongsToTheInnermostCauseAndToTheFramesAboveTheRunner() {
    Exception inner =
        thrownIn(
            null,
            "java.util.List",
            Parse.class.getName() + "$DoFnInvoker",
            RUNNER,
            Sum.class.getName());

    assertThat(STEPS.ofFailure(thrownIn(inner, Sum.class.getName()))).isEqualTo("Parse");
    assertThat(STEPS.ofFailure(thrownIn(null, RUNNER, Sum.class.getName()))).isEmpty();
  }

  @Test
  void causesThatCycleOrThrowDoNoHarm() {
    Exception cyclic = new Exception();
    cyclic.initCause(thrownIn(cyclic, Sum.class.getName()));
    @SuppressWarnings("serial")
    Exception unreadable =
        new Exception() {
          @Override
          public synchronized Throwable getCause() {
            throw new IllegalStateException();
          }

          @Override
          public String getMessage() {
            throw new StackOverflowError();
          }
        };

    assertThat(STEPS.ofFailure(cyclic)).isEqualTo("Count/Sum");
    assertThat(STEPS.ofFailure(thrownIn(unreadable, Parse.class.getName()))).isEqualTo("Parse");
  }

  private static Exception thrownIn(Throwable cause, String... classes) {
    Exception failure = new Exception("failed", cause);
    failure.setStackTrace(
        Stream.of(classes)
            .map(name -> new StackTraceElement(name, "run", null, 1))
            .toArray(StackTraceElement[]::new));
    return failure;
  }
}
