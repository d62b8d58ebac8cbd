package dev.taillight.server.google;

import com.google.dataflow.v1beta3.HotKeyDebuggingInfo;
import com.google.dataflow.v1beta3.ProgressTimeseries;
import com.google.dataflow.v1beta3.StageSummary;
import com.google.dataflow.v1beta3.StragglerInfo;
import com.google.dataflow.v1beta3.StragglerSummary;
import com.google.dataflow.v1beta3.WorkItemDetails;
import com.google.dataflow.v1beta3.WorkerDetails;
import com.google.protobuf.util.Durations;
import dev.taillight.analysis.Outlook;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.WorkItem;
import dev.taillight.server.job.StageWork;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One stage and its work items as Dataflow's execution details. */
final class ExecutionProtos {
  private static final int MOST_POINTS = 100;
  private static final int RECENT_STRAGGLERS = 20;
  private static final Pattern KEY_HASH = Pattern.compile("\\p{XDigit}{1,16}");

  private final JobSnapshot job;
  private final StageWork work;
  private final List<Straggler> stragglers;

  ExecutionProtos(JobSnapshot job, StageWork work) {
    this.job = job;
    this.work = work;
    this.stragglers = work.stragglers();
  }

  StageSummary summary() {
    Stage stage = work.stage();
    StageSummary.Builder summary =
        StageSummary.newBuilder()
            .setStageId(stage.id())
            .setState(state(stage.state()))
            .setStartTime(TimeSpan.timestamp(stage.startTime()))
            .addAllMetrics(MetricProtos.ofSteps(work, work.counted(), work.updateTime()))
            .setStragglerSummary(stragglerSummary());
    if (work.outlook().endTime() > 0) {
      summary.setEndTime(TimeSpan.timestamp(work.outlook().endTime()));
    }
    if (work.hasProgress()) {
      summary.setProgress(stageProgress());
    }
    return summary.build();
  }

  List<WorkerDetails> byWorker(List<WorkItem> items) {
    Map<String, Straggler> flagged =
        stragglers.stream().collect(Collectors.toMap(Straggler::workItem, Function.identity()));
    Map<String, WorkerDetails.Builder> workers = new TreeMap<>();
    for (WorkItem item :
        items.stream().sorted(Comparator.comparingLong(WorkItem::startTime)).toList()) {
      workers
          .computeIfAbsent(item.worker(), name -> WorkerDetails.newBuilder().setWorkerName(name))
          .addWorkItems(details(item, flagged.get(item.id())));
    }
    return workers.values().stream().map(WorkerDetails.Builder::build).toList();
  }

  private WorkItemDetails details(WorkItem item, @Nullable Straggler straggler) {
    Outlook outlook = work.outlookOf(item);
    long seen = work.lastSeen(item);
    WorkItemDetails.Builder details =
        WorkItemDetails.newBuilder()
            .setTaskId(item.id())
            .setAttemptId(Integer.toString(item.attempt()))
            .setState(state(item.state()))
            .setStartTime(TimeSpan.timestamp(item.startTime()))
            .addAllMetrics(MetricProtos.ofSteps(work, List.of(item), seen));
    if (outlook.endTime() > 0) {
      details.setEndTime(TimeSpan.timestamp(outlook.endTime()));
    }
    if (work.hasProgress()) {
      details
          .getProgressBuilder()
          .setCurrentProgress(outlook.fraction())
          .addDataPoints(point(item.startTime(), 0))
          .addDataPoints(point(seen, outlook.fraction()));
    }
    if (straggler != null) {
      details.setStragglerInfo(info(straggler));
    }
    return details.build();
  }

  /**
   * The share of the stage's parts that had succeeded by each time, and then its present figure.
   */
  private ProgressTimeseries stageProgress() {
    Stage stage = work.stage();
    TreeMap<Long, Double> points = new TreeMap<>(Map.of(stage.startTime(), 0.0));
    for (StageWork.Milestone reached : work.milestones(MOST_POINTS)) {
      points.merge(Math.max(stage.startTime(), reached.time()), reached.share(), Math::max);
    }
    double fraction = work.outlook().fraction();
    points.put(Math.max(points.lastKey(), work.updateTime()), fraction);
    ProgressTimeseries.Builder progress =
        ProgressTimeseries.newBuilder().setCurrentProgress(fraction);
    points.forEach((time, value) -> progress.addDataPoints(point(time, value)));
    return progress.build();
  }

  private StragglerSummary stragglerSummary() {
    StragglerSummary.Builder summary =
        StragglerSummary.newBuilder().setTotalStragglerCount(stragglers.size());
    stragglers.stream()
        .collect(
            Collectors.groupingBy(
                straggler -> straggler.cause().name(), TreeMap::new, Collectors.counting()))
        .forEach(summary::putStragglerCauseCount);
    stragglers.stream()
        .sorted(Comparator.comparingLong(Straggler::detectedTime).reversed())
        .limit(RECENT_STRAGGLERS)
        .forEach(
            straggler -> summary.addRecentStragglersBuilder().setBatchStraggler(info(straggler)));
    return summary.build();
  }

  private StragglerInfo info(Straggler straggler) {
    StragglerInfo.Builder info =
        StragglerInfo.newBuilder().setStartTime(TimeSpan.timestamp(straggler.detectedTime()));
    Straggler.HotKey key = straggler.hotKey();
    for (Straggler.Cause cause :
        Stream.concat(Stream.of(straggler.cause()), straggler.otherCauses().stream()).toList()) {
      StragglerInfo.StragglerDebuggingInfo.Builder debugging =
          StragglerInfo.StragglerDebuggingInfo.newBuilder();
      if (cause == Straggler.Cause.HOT_KEY
          && key != null
          && KEY_HASH.matcher(key.hash()).matches()) {
        long seen =
            job.find(WorkItem.class, straggler.workItem()).map(work::lastSeen).orElse(work.now());
        debugging
            .getHotKeyBuilder()
            .putDetectedHotKeys(
                Long.parseUnsignedLong(key.hash(), 16),
                HotKeyDebuggingInfo.HotKeyInfo.newBuilder()
                    .setHotKeyAge(
                        Durations.fromMillis(Math.max(0, seen - straggler.detectedTime())))
                    .setKey(key.value())
                    .build());
      }
      info.putCauses(cause.name(), debugging.build());
    }
    return info.build();
  }

  private static ProgressTimeseries.Point point(long time, double value) {
    return ProgressTimeseries.Point.newBuilder()
        .setTime(TimeSpan.timestamp(time))
        .setValue(value)
        .build();
  }

  private static com.google.dataflow.v1beta3.ExecutionState state(ExecutionState state) {
    return com.google.dataflow.v1beta3.ExecutionState.valueOf("EXECUTION_STATE_" + state.name());
  }
}
