package dev.taillight.beam.job;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.taillight.beam.graph.PipelineGraph;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.UserMetric;
import dev.taillight.model.job.UserMetric.Reading;
import dev.taillight.worker.delivery.LineCleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.Test;

class UserMetricsTest {
  private final Pipeline pipeline = Pipeline.create();
  private final List<UserMetric> reported = new ArrayList<>();
  private final List<String> troubles = new ArrayList<>();

  static final class Measure extends DoFn<Long, Void> {
    @ProcessElement
    public void process(@Element Long number) {
      Metrics.counter("shop", "orders-hunter2").inc();
      Metrics.distribution("shop", "size").update(number);
      Metrics.gauge("shop", "level").set(7);
    }
  }

  @Test
  void eachKindIsReportedUnderItsStepOnceUntilItChanges() {
    pipeline.apply(Create.of(2L, 3L, 10L)).apply("Measure", ParDo.of(new Measure()));
    AtomicReference<PipelineResult> result = new AtomicReference<>();
    UserMetrics metrics = over(() -> requireNonNull(result.get()).metrics());
    result.set(DirectRunner.fromOptions(pipeline.getOptions()).run(pipeline));

    metrics.reportLast();
    metrics.reportLast();

    assertThat(reported)
        .allMatch(metric ->
            metric.step().equals("Measure") && metric.attempted().equals(metric.committed()))
        .extracting(UserMetric::name, UserMetric::attempted)
        .containsExactly(
            tuple("orders-[redacted]", Reading.of(3)),
            tuple("size", new Reading(15, 3, 2, 10)),
            tuple("level", Reading.of(7)));
    assertThat(troubles).isEmpty();
  }

  @Test
  void aRunnerThatThrowsIsNotedOnce() {
    UserMetrics metrics =
        over(() -> {
          throw new UnsupportedOperationException("none here");
        });
    metrics.reportLast();
    metrics.reportLast();
    assertThat(troubles).singleElement().asString().contains("none here");
  }

  @Test
  void aDrainedJobIsDone() {
    assertThat(WatchedResult.outcomeOf(PipelineResult.State.DRAINED)).contains(JobState.DONE);
    assertThat(WatchedResult.outcomeOf(PipelineResult.State.RUNNING)).isEmpty();
  }

  private UserMetrics over(Supplier<MetricResults> source) {
    return new UserMetrics(
        source,
        new PipelineGraph(pipeline).finder(),
        new LineCleaner(List.of("hunter2")),
        reported::add,
        troubles::add);
  }
}
