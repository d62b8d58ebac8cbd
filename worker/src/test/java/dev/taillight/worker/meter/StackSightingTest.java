package dev.taillight.worker.meter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.job.Stall;
import dev.taillight.worker.step.StepFinder;
import dev.taillight.worker.step.StepTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StackSightingTest {
  private static final String RUNNER =
      "org.apache.beam.runners.core.SimpleDoFnRunner.invokeProcessElement";
  private static final String OUTPUT =
      "org.apache.beam.runners.core.SimpleDoFnRunner$DoFnProcessContext.output";
  private static final String INVOKER = "com.acme.etl.Parse$DoFnInvoker.invokeProcessElement";
  private static final StepFinder STEPS =
      new StepFinder(
          new StepTable(
              List.of("Parse", "Sum"),
              Map.of("com.acme.etl.Parse", "Parse", "com.acme.etl.Sum", "Sum"),
              List.of(),
              List.of("Sum"),
              List.of("Parse")));

  @Test
  void theUsersLineIsTheirInnermostAndNotALibrarys() {
    StackSighting sighting =
        see(
                "java.net.Socket.read",
                "org.apache.http.Client.call",
                "com.acme.net.Lookup.get",
                "com.acme.etl.Parse.process",
                INVOKER,
                RUNNER)
            .orElseThrow();

    assertThat(sighting.step()).isEqualTo("Parse");
    assertThat(sighting.userLine()).isEqualTo("com.acme.net.Lookup.get(A.java:1)");
    assertThat(sighting.stack())
        .startsWith("java.net.Socket.read(A.java:1)\n")
        .endsWith(INVOKER + "(A.java:1)");
    assertThat(sighting.emitting()).isFalse();
  }

  @Test
  void setUpOutputAndAChainedCombinerAreToldApart() {
    assertThat(
            see("com.acme.etl.Parse.connect", "com.acme.etl.Parse$DoFnInvoker.invokeSetup", RUNNER))
        .map(StackSighting::phase)
        .contains(Stall.Phase.SETUP);
    assertThat(
            see("java.util.ArrayDeque.add", OUTPUT, "com.acme.etl.Parse.process", INVOKER, RUNNER))
        .map(each -> each.step() + each.emitting())
        .contains("Parsetrue");
    assertThat(
            see(
                "com.acme.etl.Sum.addInput",
                "org.apache.beam.runners.flink.Combiner.add",
                OUTPUT,
                "com.acme.etl.Parse.process",
                INVOKER,
                RUNNER))
        .map(each -> each.step() + each.emitting())
        .contains("Sumfalse");
  }

  @Test
  void theEnginesOwnCodeIsNoSighting() {
    assertThat(see("java.lang.Object.wait", "org.apache.flink.runtime.Gate.next")).isEmpty();
  }

  private static Optional<StackSighting> see(String... methods) {
    return StackSighting.of(
        Stream.of(methods)
            .map(method ->
                new StackTraceElement(
                    method.substring(0, method.lastIndexOf('.')),
                    method.substring(method.lastIndexOf('.') + 1),
                    "A.java",
                    1))
            .toArray(StackTraceElement[]::new),
        STEPS);
  }
}
