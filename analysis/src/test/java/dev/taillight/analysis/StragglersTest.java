package dev.taillight.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.log.LogLevels;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job of two stages on four workers: S0 feeds a grouping, and S1, from 10 s on, reads it. */
class StragglersTest {
  private static final long START = 10_000;

  private final JobSnapshot job = new JobSnapshot(new JobRef("j", "j", "local", "local"));

  @BeforeEach
  void runTheFirstStage() {
    submit("spark", false);
    job.apply(new Stage("S0", List.of("Read"), List.of(), 4, ExecutionState.SUCCEEDED, 0, 1000));
    for (int index = 0; index < 4; index++) {
      job.apply(
          new WorkItem(
              "m" + index, "S0", index, 0, "w" + index, ExecutionState.SUCCEEDED, 0, 1000));
    }
    job.apply(
        new Stage(
            "S1", List.of("Group", "Use"), List.of("S0"), 4, ExecutionState.RUNNING, START, 0));
  }

  @Test
  void aWorkItemBusyWithAHotKeyIsNamedWithTheKeysShare() {
    feed(800);
    threeFinishAfter(1000);
    job.apply(new Progress("r3", 300, 7000, "Use", new Progress.KeyTime("hot", 6900)));

    assertThat(at(7000))
        .singleElement()
        .satisfies(
            straggler -> {
              assertThat(straggler.cause()).isEqualTo(Straggler.Cause.HOT_KEY);
              assertThat(straggler.step()).isEqualTo("Group");
              assertThat(straggler.running()).isTrue();
              assertThat(straggler.hotKey()).isEqualTo(new Straggler.HotKey("hot", 0.8, 3200, ""));
              assertThat(straggler.evidence())
                  .isEqualTo(
                      "Work item r3 has run for 7.0 s; its finished peers took 1.0 s at the median."
                          + " One key (hash hot) has 80% of the 4,000 elements grouped by step"
                          + " 'Group', and this work item has that key.");
            });
  }

  @Test
  void aWorkItemStillFetchingHasTheKeyThatNoPeerRead() {
    feed(800);
    threeFinishAfter(1000);
    IntStream.range(0, 3)
        .forEach(index -> job.apply(new Progress("r" + index, 200, 900, "Use", null)));

    assertThat(at(7000)).extracting(Straggler::cause).containsExactly(Straggler.Cause.HOT_KEY);
  }

  @Test
  void aHotKeyThatAPeerHadIsNotBlamed() {
    feed(800);
    threeFinishAfter(1000);
    IntStream.range(0, 3)
        .forEach(
            index ->
                job.apply(new Progress("r" + index, index == 0 ? 3400 : 200, 900, "Use", null)));
    job.apply(new Progress("r3", 20, 7000, "Use", new Progress.KeyTime("other", 6900)));

    assertThat(at(7000))
        .singleElement()
        .satisfies(
            straggler -> {
              assertThat(straggler.cause()).isEqualTo(Straggler.Cause.UNDETERMINED);
              assertThat(straggler.step()).isEqualTo("Use");
            });
  }

  @Test
  void aKeyThatDoublesItsWorkItemAmongSmallOnesIsHot() {
    feed(250);
    threeFinishAfter(1000);
    job.apply(new Progress("r3", 300, 7000, "Use", new Progress.KeyTime("hot", 7000)));

    assertThat(at(7000)).extracting(Straggler::cause).containsExactly(Straggler.Cause.HOT_KEY);
  }

  @Test
  void aKeyAmongEqualsIsNotHot() {
    List<KeyCounts.Key> equals =
        List.of("hot", "b", "c", "d").stream()
            .map(hash -> new KeyCounts.Key(hash, 250, ""))
            .toList();
    IntStream.range(0, 4)
        .forEach(index -> job.apply(new KeyCounts("m" + index, "Group", 1000, equals)));
    threeFinishAfter(1000);
    job.apply(new Progress("r3", 300, 7000, "Use", new Progress.KeyTime("hot", 7000)));

    assertThat(at(7000)).extracting(Straggler::cause).containsExactly(Straggler.Cause.UNDETERMINED);
  }

  @Test
  void aFailedAttemptsKeysAreNotCounted() {
    feed(800);
    job.apply(new WorkItem("lost", "S0", 0, 1, "w0", ExecutionState.FAILED, 0, 500));
    job.apply(new KeyCounts("lost", "Group", 500, List.of(new KeyCounts.Key("hot", 500, ""))));
    threeFinishAfter(1000);
    job.apply(new Progress("r3", 300, 7000, "Use", new Progress.KeyTime("hot", 6900)));

    assertThat(at(7000).get(0).hotKey().count()).isEqualTo(3200);
  }

  @ParameterizedTest
  @CsvSource({"100,5099,0", "100,5100,1", "10000,19999,0", "10000,20000,1"})
  void aLagMustPassBothTheFloorAndTheFactor(long peerMillis, long elapsed, int stragglers) {
    threeFinishAfter(peerMillis);

    assertThat(at(elapsed)).hasSize(stragglers);
  }

  @Test
  void aColdWorkersStartIsExcusedForAWhile() {
    threeFinishAfter(1000);
    job.apply(new WorkItem("r3", "S1", 3, 0, "newcomer", ExecutionState.RUNNING, START, 0));

    assertThat(at(20_000)).isEmpty();
    assertThat(at(36_000)).hasSize(1);
  }

  @Test
  void nothingLagsWhileOtherWorkWaitsForASlot() {
    job.apply(
        new Stage(
            "S1", List.of("Group", "Use"), List.of("S0"), 5, ExecutionState.RUNNING, START, 0));
    threeFinishAfter(1000);

    assertThat(at(60_000)).isEmpty();
  }

  @Test
  void anEndedStragglerKeepsItsDetectionTime() {
    threeFinishAfter(1000);
    at(7000).forEach(job::apply);
    job.apply(new WorkItem("r3", "S1", 3, 0, "w3", ExecutionState.SUCCEEDED, START, START + 9000));

    assertThat(at(30_000))
        .singleElement()
        .satisfies(
            straggler -> {
              assertThat(straggler.detectedTime()).isEqualTo(START + 7000);
              assertThat(straggler.running()).isFalse();
              assertThat(straggler.elapsedMillis()).isEqualTo(9000);
            });
  }

  @ParameterizedTest
  @CsvSource({"spark,true", "direct,false"})
  void streamingAndDirectJobsHaveNone(String engine, boolean streaming) {
    submit(engine, streaming);
    threeFinishAfter(1000);

    assertThat(at(60_000)).isEmpty();
  }

  private void submit(String engine, boolean streaming) {
    Step group = new Step("Group", "Group", "", Step.Kind.GROUP_BY_KEY, "", List.of("Read"));
    job.apply(
        new Submission(0, engine, "", "", streaming, List.of(group), Map.of(), LogLevels.DEFAULT));
  }

  private void feed(long hotPerThousand) {
    for (int index = 0; index < 4; index++) {
      job.apply(
          new KeyCounts(
              "m" + index, "Group", 1000, List.of(new KeyCounts.Key("hot", hotPerThousand, ""))));
    }
  }

  private void threeFinishAfter(long millis) {
    for (int index = 0; index < 4; index++) {
      WorkItem item =
          new WorkItem("r" + index, "S1", index, 0, "w" + index, ExecutionState.RUNNING, START, 0);
      job.apply(index < 3 ? item.ended(ExecutionState.SUCCEEDED, START + millis) : item);
    }
  }

  private List<Straggler> at(long elapsed) {
    return Stragglers.find(job, START + elapsed);
  }
}
