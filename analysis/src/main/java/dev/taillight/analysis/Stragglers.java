package dev.taillight.analysis;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkItem;
import java.util.ArrayList;
import java.util.List;

/** Names a batch job's stragglers and their causes. It reads no clock and keeps no state. */
public final class Stragglers {
  private Stragglers() {}

  /**
   * The job's stragglers as of {@code nowMillis}, on the driver's clock. One that the snapshot
   * already holds keeps its detection time, and stays on the list once it has ended.
   */
  public static List<Straggler> find(JobSnapshot job, long nowMillis) {
    if (job.submission().filter(Stragglers::hasComparableWorkItems).isEmpty()) {
      return List.of();
    }
    List<Straggler> found = new ArrayList<>();
    for (StageSnapshot stage : StageSnapshot.allOf(job, nowMillis)) {
      for (Lag lag : LagRule.DEFAULT.find(stage)) {
        found.add(describe(stage, lag));
      }
    }
    return found;
  }

  // The Direct runner's work items are threads that share bundles, so none can fall behind.
  private static boolean hasComparableWorkItems(Submission submission) {
    return !submission.streaming() && !submission.engine().equals("direct");
  }

  private static Straggler describe(StageSnapshot stage, Lag lag) {
    WorkItem item = lag.item();
    Diagnosis diagnosis =
        HotKeyCause.diagnose(stage, item).orElseGet(() -> undetermined(stage, item));
    long elapsed = item.elapsed(stage.now());
    boolean running = item.state() == ExecutionState.RUNNING;
    String pace =
        "Work item %s %s %s; its finished peers took %s at the median."
            .formatted(
                item.id(),
                running ? "has run for" : "ran for",
                Figures.seconds(elapsed),
                Figures.seconds(lag.peerMillis()));
    return new Straggler(
        item.id(),
        item.stage(),
        item.worker(),
        diagnosis.step(),
        diagnosis.cause(),
        stage.earlierFinding(item).map(Straggler::detectedTime).orElse(stage.now()),
        running,
        elapsed,
        lag.peerMillis(),
        diagnosis.hotKey(),
        pace + " " + diagnosis.evidence(),
        diagnosis.advice());
  }

  private static Diagnosis undetermined(StageSnapshot stage, WorkItem item) {
    String step = stage.progress(item).map(Progress::step).orElse("");
    return new Diagnosis(
        Straggler.Cause.UNDETERMINED,
        step,
        null,
        step.isEmpty()
            ? "No hot key explains it."
            : "No hot key explains it. Most of its time goes to step '%s'.".formatted(step),
        "Read this work item's logs, and compare its input and its worker with its peers'.");
  }
}
