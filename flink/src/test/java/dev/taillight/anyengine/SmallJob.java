package dev.taillight.anyengine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.UserMetric;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;

/** What any engine's local master must report of a small job. spark-4 compiles this package too. */
public final class SmallJob {
  private static final String LOGGER = "example";

  private SmallJob() {}

  public static final class Announce extends DoFn<Long, Long> {
    @Setup
    public void setup() {
      Logger.getLogger(LOGGER).info("setup");
    }

    @ProcessElement
    public void process(@Element Long number, OutputReceiver<Long> out) {
      Metrics.counter("example", "numbers").inc();
      out.output(number % 2);
    }
  }

  /** Takes an empty pipeline that reports to {@code job}, and runs two work items a stage. */
  public static PipelineResult runAndCheck(Pipeline pipeline, ReportedJob job) {
    pipeline
        .apply("Numbers", GenerateSequence.from(0).to(10))
        .apply("Announce", ParDo.of(new Announce()))
        .apply("Count", Count.perElement());

    PipelineResult result = pipeline.run();
    result.waitUntilFinish();

    assertThat(job.lines(LogType.JOB_MESSAGE))
        .noneMatch(line -> line.severity().isAtLeast(Severity.WARNING));
    assertThat(result.metrics().allMetrics().getCounters())
        .anyMatch(counter ->
            counter.getName().getName().equals("numbers") && counter.getAttempted() == 10);
    assertThat(job.all(JobStatus.class))
        .extracting(JobStatus::state)
        .containsExactly(JobState.DONE);
    assertThat(job.all(UserMetric.class))
        .filteredOn(metric -> metric.step().equals("Announce"))
        .extracting(UserMetric::name, metric -> metric.attempted().value())
        .containsExactly(tuple("numbers", 10L));
    assertThat(job.all(Worker.class))
        .extracting(Worker::name, worker -> worker.slots() > 0)
        .containsExactly(tuple("local", true));
    assertThat(job.all(WorkItem.class))
        .allMatch(
            item -> item.state() == ExecutionState.SUCCEEDED && item.worker().equals("local"));
    Stage first = job.stageWith("Announce");
    assertThat(first.steps())
        .containsSubsequence("Numbers/Read(BoundedCountingSource)", "Announce", "Count/Init/Map");
    assertThat(job.all(Stage.class))
        .anyMatch(stage ->
            stage.parents().contains(first.id())
                && stage.steps().contains("Count/Combine.perKey(Count)"));
    assertThat(
            job.lines(LogType.WORKER).stream()
                .filter(line -> line.logger().equals(LOGGER))
                .map(line -> List.of(line.step(), line.stage(), line.work())))
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(
            job.all(WorkItem.class).stream()
                .filter(item -> item.stage().equals(first.id()))
                .map(item -> List.of("Announce", first.id(), item.id()))
                .toList());
    if (!job.all(Submission.class).get(0).streaming()) {
      // A worker's gauges that do not fit give no job message.
      assertThat(
              job.all(Progress.class).stream()
                  .flatMap(progress -> Stream.ofNullable(progress.steps().get("Announce")))
                  .mapToLong(Progress.StepWork::elements)
                  .sum())
          .isEqualTo(10);
    }
    return result;
  }
}
