package dev.taillight.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.taillight.anyengine.ReportedJob;
import dev.taillight.anyengine.SmallJob;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.runners.flink.FlinkRunnerResult;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Min;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real jobs on Flink's local cluster. These fail if a reach into Beam or Flink no longer fits. */
@Timeout(180)
class LocalMasterTest {
  private ReportedJob job;

  static final class Break extends DoFn<Long, Void> {
    @ProcessElement
    public void process(@Element Long number) {
      if (number == 0) {
        throw new IllegalStateException("no price");
      }
    }
  }

  @BeforeEach
  void startServer() throws IOException {
    job = new ReportedJob();
  }

  @AfterEach
  void stopServer() {
    job.close();
  }

  @Test
  @Tag("each-flink-version")
  void aSmallJobIsWatched() {
    assertThat(SmallJob.runAndCheck(pipeline(), job)).isInstanceOf(FlinkRunnerResult.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--useDataStreamForBatch", "--streaming"})
  void soItIsInTheOtherTranslations(String mode) {
    assertThat(SmallJob.runAndCheck(pipeline(mode), job)).isInstanceOf(FlinkRunnerResult.class);
  }

  @Test
  void eachFailedAttemptIsPassedUpAndTheStockExceptionIsThrown() {
    Pipeline pipeline =
        pipeline("--streaming", "--numberOfExecutionRetries=2", "--executionRetryDelay=1");
    // Failing only once the source has ended keeps Flink from failing on an event for a dead task.
    pipeline
        .apply(GenerateSequence.from(0).to(1))
        .apply(Min.longsGlobally().withoutDefaults())
        .apply("Break", ParDo.of(new Break()));

    assertThatThrownBy(pipeline::run)
        .isExactlyInstanceOf(RuntimeException.class)
        .hasMessage("Pipeline execution failed")
        .hasRootCauseMessage("no price");

    List<String> failed =
        job.all(WorkItem.class).stream()
            .filter(item -> item.state() == ExecutionState.FAILED)
            .map(WorkItem::id)
            .toList();
    assertThat(failed).hasSize(3);
    assertThat(job.all(JobStatus.class))
        .extracting(JobStatus::state)
        .containsExactly(JobState.FAILED);
    assertThat(job.stageWith("Break").state()).isEqualTo(ExecutionState.FAILED);
    for (LogType type : List.of(LogType.JOB_MESSAGE, LogType.WORKER)) {
      assertThat(job.lines(type))
          .filteredOn(line -> line.isError() && line.step().equals("Break"))
          .extracting(LogLine::work)
          .containsExactlyInAnyOrderElementsOf(failed);
    }
  }

  @Test
  void aDetachedJobIsFollowedUntilItIsCancelled() throws IOException {
    Pipeline pipeline = pipeline("--attachedMode=false");
    pipeline
        .apply(GenerateSequence.from(0).withRate(10, org.joda.time.Duration.standardSeconds(1)))
        .apply("Announce", ParDo.of(new SmallJob.Announce()));

    PipelineResult result = pipeline.run();
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() ->
            job.lines(LogType.WORKER).stream().anyMatch(line -> line.step().equals("Announce")));
    assertThat(result.getState()).isEqualTo(PipelineResult.State.RUNNING);
    try {
      result.cancel();
    } catch (IllegalStateException e) {
      // As on the stock runner, asking for the state races with the local cluster's end.
    }

    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> job.all(JobStatus.class).get(0).state() != JobState.RUNNING);
    assertThat(job.all(JobStatus.class))
        .extracting(JobStatus::state)
        .containsExactly(JobState.CANCELLED);
    assertThat(job.stageWith("Announce").state()).isEqualTo(ExecutionState.CANCELLED);
  }

  private Pipeline pipeline(String... options) {
    return job.pipeline(
        Stream.concat(
                Stream.of("--runner=TaillightFlinkRunner", "--parallelism=2"), Stream.of(options))
            .toArray(String[]::new));
  }
}
