package dev.taillight.analysis;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Stage;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The stages that set a job's run time. The path goes back from the stage that ends last. Before
 * each comes whichever ended last of its inputs and of the stages that were over when it began.
 */
public final class CriticalPath {
  private final Deque<String> stages = new ArrayDeque<>();
  private final Map<String, Long> leads = new HashMap<>();

  /** As of {@code now}, on the driver's clock, at which a running stage is taken to end. */
  public CriticalPath(JobSnapshot job, long now) {
    ToLongFunction<Stage> endOf =
        stage -> stage.state() == ExecutionState.RUNNING ? now : stage.endTime();
    // Of two that end together, as running ones do, the later to appear is downstream.
    List<Stage> byEnd = job.all(Stage.class).sorted(Comparator.comparingLong(endOf)).toList();
    Stage after = null;
    for (Stage stage : byEnd.reversed()) {
      if (after == null
          || after.parents().contains(stage.id())
          || endOf.applyAsLong(stage) <= after.startTime()) {
        stages.addFirst(stage.id());
        // What ran beside it, and feeds the same stage, would set the time in its place.
        long lead = Long.MAX_VALUE;
        for (String other : after == null ? List.<String>of() : after.parents()) {
          Stage sibling = job.find(Stage.class, other).orElse(stage);
          if (!sibling.equals(stage)
              && !stage.parents().contains(other)
              && endOf.applyAsLong(sibling) > stage.startTime()) {
            lead =
                Math.min(lead, Math.max(0, endOf.applyAsLong(stage) - endOf.applyAsLong(sibling)));
          }
        }
        leads.put(stage.id(), lead);
        after = stage;
      }
    }
  }

  /** The stages' ids, the earliest first. */
  public List<String> stages() {
    return List.copyOf(stages);
  }

  /**
   * How much of a stage's delay the job's end suffers: none off the path, and all while it runs.
   */
  public long costOf(Stage stage, long delayMillis) {
    return stage.state() == ExecutionState.RUNNING
        ? delayMillis
        : Math.min(delayMillis, leads.getOrDefault(stage.id(), 0L));
  }
}
