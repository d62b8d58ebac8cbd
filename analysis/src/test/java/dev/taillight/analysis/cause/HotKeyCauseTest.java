package dev.taillight.analysis.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.analysis.Simulation;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Straggler.Cause;
import dev.taillight.model.log.LogType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HotKeyCauseTest {
  private final Simulation run = new Simulation(4);

  @Test
  void aHotKeyIsNamedBeforeAnyPeerHasFinishedAndBeforeItsWorkItemReachesIt() {
    run.feed(3000);

    assertThat(run.at(1)).isEmpty();
    Straggler straggler = run.one(2);
    assertThat(straggler.cause()).isEqualTo(Cause.HOT_KEY);
    assertThat(straggler.step()).isEqualTo("Group");
    assertThat(straggler.hotKey()).isEqualTo(new Straggler.HotKey("k0", 3 / 7.0, 3000, ""));
    assertThat(straggler.costMillis()).isEqualTo(30_000);
    assertThat(straggler.evidence())
        .isEqualTo(
            "Work item r3 has run for 2.0 s and is forecast to take 40.0 s; its peers take 10.0 s"
                + " at the median. One key (hash k0) has 43% of the 7,000 elements grouped by step"
                + " 'Group', and this work item has that key. Most of its time goes to step"
                + " 'Use'.");
    assertThat(straggler.advice())
        .contains("Re-key", "Combine.perKey", "--hotKeyLoggingEnabled")
        .doesNotContain("Fanout", "shuffle service");
  }

  @Test
  void dataflowsWarningIsLoggedOnceInTheWorkerLog() {
    run.feed(3000);
    run.at(60);

    assertThat(run.lines)
        .filteredOn(line -> line.type() == LogType.WORKER)
        .singleElement()
        .satisfies(line -> {
          assertThat(line.message())
              .startsWith(
                  "A hot key was detected in step 'Group' with age of '2s'. This is a symptom")
              .contains("hotKeyLoggingEnabled");
          assertThat(List.of(line.step(), line.work(), line.worker()))
              .containsExactly("Group", "r3", "w3");
        });
  }

  @Test
  void aHeavyKeyWhoseValuesCostNothingIsNoStraggler() {
    run.feed(3000);
    run.item(3).elements = 1000;
    run.each(item -> item.valueMicros = 1);

    run.staysQuiet(20);
  }

  @Test
  void mildSkewIsNoStraggler() {
    run.feed(600);

    run.staysQuiet(20);
  }

  @Test
  void keysThatMerelyCollideAreUnevenInput() {
    run.feed(800, 800, 800);

    assertThat(run.one(3).cause()).isEqualTo(Cause.UNEVEN_INPUT);
    assertThat(run.one(3).evidence()).contains("3.4 times", "Its keys collide");
  }

  @Test
  void aKeyThatAnotherWorkItemHasIsNotBlamed() {
    run.feed(900);
    run.item(1).millisEach = 40;

    assertThat(run.one(30))
        .extracting(Straggler::workItem, Straggler::cause)
        .containsExactly("r1", Cause.UNDETERMINED);
  }

  @Test
  void aHeavyKeyThatACombinerAbsorbsIsNotBlamedForItsSlowWorkItem() {
    run.submit("spark", false, Step.Kind.COMBINE, "");
    run.feed(90_000);
    run.item(3).elements = 1000;
    run.item(3).millisEach = 40;

    assertThat(run.one(30).cause()).isEqualTo(Cause.UNDETERMINED);
  }

  @ParameterizedTest
  @CsvSource({"Group,Add withHotKeyFanout(2) to step 'Group'", "Use,a fan-out would not help"})
  void aFanOutIsAdvisedOnlyIfTheTimeGoesToMerging(String step, String advice) {
    run.submit("spark", false, Step.Kind.COMBINE, "");
    run.feed(90_000);
    run.item(3).elements = 1000;
    run.item(3).millisEach = 40;
    run.item(3).step = step;
    run.item(3).key = step.equals("Use") ? "k0" : "";

    assertThat(run.one(30).cause()).isEqualTo(Cause.HOT_KEY);
    assertThat(run.one(30).advice()).contains(advice);
  }

  @ParameterizedTest
  @CsvSource({
    "GROUP_BY_KEY,org.apache.beam.sdk.transforms.join.CoGroupByKey,Fan the join 'Outer' out",
    "GROUP_BY_KEY,org.apache.beam.sdk.schemas.transforms.Join$Impl,Fan the join 'Outer' out",
    "GROUP_BY_KEY,org.apache.beam.sdk.io.WriteFiles,withNumShards",
    "STATEFUL_PAR_DO,'',Split the key into several"
  })
  void theAdviceFitsTheStep(Step.Kind kind, String composite, String advice) {
    run.submit("spark", false, kind, composite);
    run.feed(3000);

    assertThat(run.one(3).advice()).contains(advice);
  }

  @Test
  void aWorkItemThatWaitsForShuffleDataIsAdvisedAShuffleService() {
    run.feed(3000);
    run.item(3).fetchMillis = 2000;

    assertThat(run.one(3).advice()).contains("external shuffle service");
  }

  @Test
  void oneLongCallOnAHotKeyIsNotStuck() {
    run.feed(3000);
    run.item(3).key = "k0";
    run.item(3).stallAt = 1000;

    assertThat(run.one(30).cause()).isEqualTo(Cause.HOT_KEY);
    assertThat(run.one(30).otherCauses()).isEmpty();
  }
}
