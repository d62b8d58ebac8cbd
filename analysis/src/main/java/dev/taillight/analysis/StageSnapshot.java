package dev.taillight.analysis;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.WorkItem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/**
 * One stage and its work items at a moment.
 *
 * @param workerStarts when each worker began its first work item of the job
 */
record StageSnapshot(
    JobSnapshot job, Stage stage, List<WorkItem> items, Map<String, Long> workerStarts, long now) {

  /** Loading classes and fetching jars are excused for this long, and no longer. */
  private static final long COLD_START_MILLIS = 30_000;

  static List<StageSnapshot> allOf(JobSnapshot job, long now) {
    Map<String, List<WorkItem>> byStage =
        job.all(WorkItem.class).collect(Collectors.groupingBy(WorkItem::stage));
    Map<String, Long> workerStarts =
        job.all(WorkItem.class)
            .collect(Collectors.toMap(WorkItem::worker, WorkItem::startTime, Math::min));
    return job.all(Stage.class)
        .map(
            stage ->
                new StageSnapshot(
                    job, stage, byStage.getOrDefault(stage.id(), List.of()), workerStarts, now))
        .toList();
  }

  List<WorkItem> succeeded() {
    return items.stream().filter(item -> item.state() == ExecutionState.SUCCEEDED).toList();
  }

  Optional<Progress> progress(WorkItem item) {
    return job.find(Progress.class, item.id());
  }

  Optional<Straggler> earlierFinding(WorkItem item) {
    return job.find(Straggler.class, item.id());
  }

  /** When the last part of the stage got a slot; empty while some still wait for one. */
  OptionalLong fullyStartedTime() {
    Map<Integer, Long> firstStarts =
        items.stream().collect(Collectors.toMap(WorkItem::index, WorkItem::startTime, Math::min));
    return firstStarts.size() < stage.workItems()
        ? OptionalLong.empty()
        : firstStarts.values().stream().mapToLong(Long::longValue).max();
  }

  /** A work item's time, less what a cold worker spent before its first element. */
  long workingMillis(WorkItem item) {
    long elapsed = item.elapsed(now);
    // A worker's slots all fill at once, so its first wave begins within a second.
    if (item.startTime() - workerStarts.getOrDefault(item.worker(), 0L) > 1000) {
      return elapsed;
    }
    long active = progress(item).map(Progress::activeMillis).orElse(0L);
    return Math.min(elapsed, Math.max(active, elapsed - COLD_START_MILLIS));
  }

  /** The steps of this stage that group by key. */
  List<Step> groupings() {
    return job.submission().stream()
        .flatMap(submission -> submission.steps().stream())
        .filter(step -> step.kind().groupsByKey() && stage.steps().contains(step.id()))
        .toList();
  }
}
