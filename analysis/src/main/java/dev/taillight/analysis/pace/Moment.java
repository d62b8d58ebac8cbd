package dev.taillight.analysis.pace;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job at one time, on its driver's clock. It works out each stage once, so it must not outlive a
 * change.
 */
public final class Moment {
  private final JobSnapshot job;
  private final long now;
  private final Map<String, Long> silences;
  private final Map<String, Optional<StageRun>> stages = new HashMap<>();
  private final Map<String, Step> steps = new HashMap<>();
  private @Nullable List<StageRun> running;

  /** Takes how long each silent worker has not been heard from. */
  public Moment(JobSnapshot job, long now, Map<String, Long> silences) {
    this.job = job;
    this.now = now;
    this.silences = silences;
    job.submission()
        .ifPresent(submission -> submission.steps().forEach(step -> steps.put(step.id(), step)));
  }

  public JobSnapshot job() {
    return job;
  }

  public long now() {
    return now;
  }

  public Optional<StageRun> stage(String id) {
    return stages.computeIfAbsent(
        id, _ -> job.find(Stage.class, id).map(stage -> new StageRun(this, stage)));
  }

  public List<StageRun> runningStages() {
    if (running == null) {
      running =
          job.all(Stage.class)
              .filter(stage -> stage.state() == ExecutionState.RUNNING)
              .flatMap(stage -> stage(stage.id()).stream())
              .toList();
    }
    return running;
  }

  public Optional<Step> step(String id) {
    return Optional.ofNullable(steps.get(id));
  }

  public Collection<Step> steps() {
    return steps.values();
  }

  /** How many work items the job's workers could run at a time. */
  public int slotsAt(long time) {
    return job.all(Worker.class)
        .filter(worker ->
            worker.startTime() <= time && (worker.endTime() == 0 || worker.endTime() >= time))
        .mapToInt(worker -> Math.max(1, worker.slots()))
        .sum();
  }

  /** When a work item ended, or else now. */
  public long lastSeen(WorkItem item) {
    return item.startTime() + item.elapsed(now);
  }

  public boolean isSilent(String worker) {
    return silences.containsKey(worker);
  }

  long silenceOf(String worker) {
    return silences.getOrDefault(worker, 0L);
  }

  /** A worker's slots all fill at once, so its first wave begins within a second. */
  public boolean isFirstOnWorker(WorkItem item) {
    return job.workItemsOn(item.worker()).stream()
        .findFirst()
        .filter(first -> item.startTime() - first.startTime() > 1000)
        .isEmpty();
  }
}
