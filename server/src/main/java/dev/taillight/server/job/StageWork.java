package dev.taillight.server.job;

import dev.taillight.analysis.Outlook;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkItem;
import dev.taillight.server.error.ApiException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** One stage's work items, and how far they have come. It must not outlive its job's lock. */
public final class StageWork {
  private final JobSnapshot job;
  private final Stage stage;
  private final long now;
  private final boolean streaming;
  private Outlook.@Nullable OfStage outlook;
  private @Nullable Collection<WorkItem> counted;

  public record Milestone(long time, double share) {}

  private StageWork(TrackedJob tracked, Stage stage) {
    this.job = tracked.snapshot();
    this.stage = stage;
    this.now = tracked.clock();
    this.streaming = job.submission().filter(Submission::streaming).isPresent();
  }

  /** In the order that the stages began. */
  public static List<StageWork> allOf(TrackedJob job) {
    return job.snapshot().all(Stage.class).map(stage -> new StageWork(job, stage)).toList();
  }

  public static StageWork of(TrackedJob job, String stageId) {
    return job.snapshot()
        .find(Stage.class, stageId)
        .map(stage -> new StageWork(job, stage))
        .orElseThrow(() ->
            ApiException.notFound(
                "Job %s has no stage '%s'.".formatted(job.snapshot().job().id(), stageId)));
  }

  public Stage stage() {
    return stage;
  }

  public Step.Kind kindOf(String stepId) {
    return job.submission().stream()
        .flatMap(submission -> submission.steps().stream())
        .filter(step -> step.id().equals(stepId))
        .map(Step::kind)
        .findAny()
        .orElse(Step.Kind.OTHER);
  }

  public long now() {
    return now;
  }

  /** A streaming stage has no end to make progress towards. */
  public boolean hasProgress() {
    return !streaming;
  }

  /** When its figures last changed, as far as is known. */
  public long updateTime() {
    return stage.state() == ExecutionState.RUNNING ? now : stage.endTime();
  }

  /** In the order that they first appeared, which later ones never change. */
  public Collection<WorkItem> items() {
    return job.workItemsOf(stage.id());
  }

  /** One attempt at each part: the one that succeeded, else a running one, else the furthest. */
  public Collection<WorkItem> counted() {
    if (counted == null) {
      BinaryOperator<WorkItem> better =
          BinaryOperator.maxBy(
              Comparator.<WorkItem, Boolean>comparing(
                      item -> item.state() == ExecutionState.SUCCEEDED)
                  .thenComparing(item -> item.state() == ExecutionState.RUNNING)
                  .thenComparingLong(this::elementsOf));
      Map<Integer, WorkItem> byPart = new HashMap<>();
      items().forEach(item -> byPart.merge(item.index(), item, better));
      counted = byPart.values();
    }
    return counted;
  }

  /** When its parts succeeded, in order. */
  public long[] successTimes() {
    return counted().stream()
        .filter(item -> item.state() == ExecutionState.SUCCEEDED)
        .mapToLong(WorkItem::endTime)
        .sorted()
        .toArray();
  }

  /** At most so many times, in order, each with the share of its parts that had then succeeded. */
  public List<Milestone> milestones(int most) {
    long[] ends = successTimes();
    double parts = Math.max(stage.workItems(), ends.length);
    int stride = Math.max(1, Math.ceilDiv(ends.length, most));
    Deque<Milestone> reached = new ArrayDeque<>();
    for (int done = ends.length; done > 0; done -= stride) {
      reached.addFirst(new Milestone(ends[done - 1], done / parts));
    }
    return List.copyOf(reached);
  }

  /** When a work item ended, or else now. */
  public long lastSeen(WorkItem item) {
    return item.startTime() + item.elapsed(now);
  }

  public Optional<Progress> progressOf(WorkItem item) {
    return job.find(Progress.class, item.id());
  }

  public long elementsOf(WorkItem item) {
    return progressOf(item).map(Progress::elements).orElse(0L);
  }

  public List<Straggler> stragglers() {
    return job.stragglers().filter(straggler -> straggler.stage().equals(stage.id())).toList();
  }

  /** Its end time is 0 while a streaming stage runs. */
  public Outlook outlook() {
    return streaming ? new Outlook(0, stage.endTime()) : forecast().stage();
  }

  public Outlook outlookOf(WorkItem item) {
    Outlook plain = new Outlook(item.state() == ExecutionState.SUCCEEDED ? 1 : 0, item.endTime());
    return streaming || item.state() != ExecutionState.RUNNING
        ? plain
        : forecast().running().getOrDefault(item.id(), plain);
  }

  private Outlook.OfStage forecast() {
    if (outlook == null) {
      outlook = Outlook.of(job, stage, now);
    }
    return outlook;
  }
}
