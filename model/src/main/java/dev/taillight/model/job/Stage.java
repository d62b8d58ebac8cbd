package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * Steps that the engine runs fused, split into work items.
 *
 * @param steps the ids of those steps, in the order that data passes them
 * @param parents the ids of the stages whose output this one reads
 * @param workItems how many work items the stage is split into, retries aside
 */
public record Stage(
    String id,
    List<String> steps,
    List<String> parents,
    int workItems,
    ExecutionState state,
    long startTime,
    long endTime)
    implements JobUpdate {

  public Stage {
    steps = List.copyOf(steps);
    parents = List.copyOf(parents);
    requireNonNull(state, "state");
  }

  /** The name that Dataflow would give this stage. */
  public String name() {
    return steps.isEmpty() ? id : String.join("+", steps);
  }

  public Stage ended(ExecutionState outcome, long time) {
    return new Stage(id, steps, parents, workItems, outcome, startTime, time);
  }

  @Override
  public String key() {
    return id;
  }
}
