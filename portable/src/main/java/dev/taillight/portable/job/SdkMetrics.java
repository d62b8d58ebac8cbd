package dev.taillight.portable.job;

import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.runners.core.metrics.MetricsContainerStepMap;
import org.apache.beam.runners.core.metrics.MonitoringInfoMetricName;
import org.apache.beam.runners.spark.metrics.MetricsAccumulator;
import org.apache.beam.sdk.metrics.MetricKey;
import org.apache.beam.sdk.metrics.MetricName;
import org.apache.beam.sdk.metrics.MetricQueryResults;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline's own metrics by their steps. The runner files them by fused stage, among the SDK's.
 */
final class SdkMetrics extends MetricResults {
  private final RunnerApi.Components components;

  SdkMetrics(RunnerApi.Components components) {
    this.components = components;
  }

  @Override
  public MetricQueryResults queryMetrics(@Nullable MetricsFilter filter) {
    MetricQueryResults all =
        MetricsContainerStepMap.asAttemptedOnlyMetricResults(
                MetricsAccumulator.getInstance().value())
            .queryMetrics(filter);
    return MetricQueryResults.create(
        usersOf(all.getCounters()),
        usersOf(all.getDistributions()),
        usersOf(all.getGauges()),
        List.of(),
        List.of(),
        List.of());
  }

  private <T> List<MetricResult<T>> usersOf(Iterable<MetricResult<T>> results) {
    return StreamSupport.stream(results.spliterator(), false)
        .<MetricResult<T>>mapMulti((result, kept) -> {
          if (result.getName() instanceof MonitoringInfoMetricName name
              && name.getUrn().startsWith("beam:metric:user:")) {
            String transform = name.getLabels().getOrDefault("PTRANSFORM", "");
            String step =
                components.containsTransforms(transform)
                    ? components.getTransformsOrThrow(transform).getUniqueName()
                    : transform;
            kept.accept(
                MetricResult.attempted(
                    MetricKey.create(step, MetricName.named(name.getNamespace(), name.getName())),
                    result.getAttempted()));
          }
        })
        .toList();
  }
}
