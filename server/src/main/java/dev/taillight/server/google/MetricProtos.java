package dev.taillight.server.google;

import com.google.dataflow.v1beta3.MetricStructuredName;
import com.google.dataflow.v1beta3.MetricUpdate;
import com.google.protobuf.Value;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Usage;
import dev.taillight.model.job.UserMetric;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.job.WorkerHealth;
import dev.taillight.server.job.StageWork;
import dev.taillight.server.job.StepTotals;
import dev.taillight.server.job.TrackedJob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job's figures as Dataflow's metrics. docs/api.md describes each. */
final class MetricProtos {
  /** Only a metric that means what Dataflow's of that name means has this origin. */
  private static final String DATAFLOW = "dataflow/v1b3";

  private static final String TAILLIGHT = "taillight";
  private static final String USER = "user";

  private static final Map<String, ToLongFunction<Usage>> WORKER_TOTALS =
      new TreeMap<>(
          Map.of(
              "WorkerCpuMillis", Usage::processCpuMillis,
              "WorkerCpuWaitMillis", Usage::cpuWaitMillis,
              "WorkerGcMillis", Usage::gcMillis,
              "WorkerStoppedMillis", Usage::stoppedMillis,
              "WorkerThrottledMillis", Usage::throttledMillis,
              "WorkerAllocatedBytes", Usage::allocatedBytes));

  private final List<MetricUpdate> metrics = new ArrayList<>();
  private final Map<String, StepTotals.Total> steps;

  private MetricProtos(StepTotals totals) {
    steps = totals.byStep();
  }

  static List<MetricUpdate> ofJob(TrackedJob tracked) {
    JobSnapshot job = tracked.snapshot();
    MetricProtos all = new MetricProtos(StepTotals.of(StageWork.allOf(tracked)));
    all.addSteps();
    job.submission().ifPresent(submission -> all.addCollections(submission.steps()));
    all.addWorkers(job, tracked.clock());
    all.addStragglers(job, tracked.clock());
    job.all(UserMetric.class).forEach(all::addUsers);
    return all.metrics;
  }

  /** What some of a stage's work items have done in each step. */
  static List<MetricUpdate> ofSteps(StageWork stage, Collection<WorkItem> items, long time) {
    MetricProtos some = new MetricProtos(new StepTotals().add(stage, items, time));
    some.addSteps();
    return some.metrics;
  }

  private void addSteps() {
    new TreeMap<>(steps)
        .forEach((step, total) -> {
          if (total.elements() > 0) {
            addSum(
                TAILLIGHT,
                "StepElements",
                Map.of("step", step),
                total.elements(),
                total.updateTime());
          }
          addSum(TAILLIGHT, "StepMillis", Map.of("step", step), total.millis(), total.updateTime());
        });
  }

  /**
   * Dataflow counts what a step puts out, and workers count what one takes. So an output is known
   * for a source, and where the plain ParDos that read nothing else agree on it.
   */
  private void addCollections(List<Step> graph) {
    Map<String, List<StepTotals.Total>> witnesses = new LinkedHashMap<>();
    for (Step step : graph) {
      StepTotals.Total total = steps.get(step.id());
      if (total == null || total.elements() == 0) {
        continue;
      }
      if (step.kind() == Step.Kind.READ) {
        witnesses.put(step.id(), List.of(total));
      } else if (step.kind() == Step.Kind.PAR_DO && step.inputs().size() == 1) {
        witnesses.merge(
            step.inputs().getFirst(),
            List.of(total),
            (known, more) -> Stream.concat(known.stream(), more.stream()).toList());
      }
    }
    Set<String> sources =
        graph.stream()
            .filter(step -> step.kind() == Step.Kind.READ)
            .map(Step::id)
            .collect(Collectors.toSet());
    witnesses.forEach((producer, totals) -> {
      StepTotals.Total first = totals.getFirst();
      if (sources.contains(producer)
          || totals.stream().allMatch(total -> total.elements() == first.elements())) {
        String output = producer + "-out0";
        addBothWays(
            scalar(first.elements(), first.updateTime()),
            scalar(first.elements(), first.updateTime()),
            DATAFLOW,
            "ElementCount",
            Map.of("output_user_name", output, "original_name", output + "-ElementCount"));
      }
    });
  }

  private void addWorkers(JobSnapshot job, long time) {
    List<WorkerHealth> all = job.all(WorkerHealth.class).toList();
    if (all.isEmpty()) {
      return;
    }
    WORKER_TOTALS.forEach((name, figure) ->
        addSum(
            TAILLIGHT,
            name,
            Map.of(),
            all.stream().map(WorkerHealth::usage).mapToLong(figure).sum(),
            time));
    // Workers on one host see the same processors.
    Map<String, Integer> coresByHost = new HashMap<>();
    long heap = 0;
    for (WorkerHealth health : all) {
      Worker worker = job.find(Worker.class, health.worker()).orElse(null);
      if (worker != null && worker.endTime() == 0) {
        coresByHost.merge(worker.host(), health.cores(), Math::max);
        heap += health.heapUsed();
      }
    }
    add(
        scalar(coresByHost.values().stream().mapToLong(Integer::longValue).sum(), time),
        DATAFLOW,
        "CurrentVcpuCount",
        Map.of());
    add(scalar(heap, time), TAILLIGHT, "CurrentHeapBytes", Map.of());
  }

  private void addStragglers(JobSnapshot job, long time) {
    for (Straggler.Cause cause : Straggler.Cause.values()) {
      add(
          scalar(job.stragglers().filter(straggler -> straggler.cause() == cause).count(), time),
          TAILLIGHT,
          "StragglerCount",
          Map.of("cause", cause.name()));
    }
  }

  private void addUsers(UserMetric metric) {
    addBothWays(
        valueOf(metric, Objects.requireNonNullElse(metric.committed(), metric.attempted())),
        valueOf(metric, metric.attempted()),
        USER,
        metric.name(),
        Map.of("step", metric.step(), "namespace", metric.namespace()));
  }

  private static MetricUpdate.Builder valueOf(UserMetric metric, UserMetric.Reading reading) {
    MetricUpdate.Builder update =
        MetricUpdate.newBuilder().setUpdateTime(TimeSpan.timestamp(metric.time()));
    return switch (metric.kind()) {
      case COUNTER -> scalar(reading.value(), metric.time()).setKind("Sum").setCumulative(true);
      case GAUGE -> update.setGauge(struct(Map.of("value", reading.value())));
      case DISTRIBUTION ->
          update
              .setKind("Distribution")
              .setCumulative(true)
              .setDistribution(
                  struct(
                      Map.of(
                          "count",
                          reading.count(),
                          "sum",
                          reading.value(),
                          "min",
                          reading.min(),
                          "max",
                          reading.max(),
                          "mean",
                          (double) reading.value() / (double) Math.max(1, reading.count()))));
    };
  }

  /** Beam's client for Dataflow passes over a metric that lacks either form. */
  private void addBothWays(
      MetricUpdate.Builder committed,
      MetricUpdate.Builder attempted,
      String origin,
      String name,
      Map<String, String> context) {
    add(committed, origin, name, context);
    Map<String, String> tentative = new HashMap<>(context);
    tentative.put("tentative", "true");
    add(attempted, origin, name, tentative);
  }

  private void addSum(
      String origin, String name, Map<String, String> context, long value, long time) {
    add(scalar(value, time).setKind("Sum").setCumulative(true), origin, name, context);
  }

  private void add(
      MetricUpdate.Builder value, String origin, String name, Map<String, String> context) {
    metrics.add(
        value
            .setName(
                MetricStructuredName.newBuilder()
                    .setOrigin(origin)
                    .setName(name)
                    .putAllContext(new TreeMap<>(context)))
            .build());
  }

  private static MetricUpdate.Builder scalar(long value, long time) {
    return MetricUpdate.newBuilder()
        .setScalar(Value.newBuilder().setNumberValue((double) value))
        .setUpdateTime(TimeSpan.timestamp(time));
  }

  private static Value struct(Map<String, Number> fields) {
    return Value.newBuilder().setStructValue(Structs.toStruct(new TreeMap<>(fields))).build();
  }
}
