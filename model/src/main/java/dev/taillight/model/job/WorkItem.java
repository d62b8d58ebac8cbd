package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

/**
 * One attempt at one part of a stage: a Spark task or a Flink subtask.
 *
 * @param id unique within the job; an entry's {@code jsonPayload.work}
 * @param index which part of the stage; attempts at the same part share it
 */
public record WorkItem(
    String id,
    String stage,
    int index,
    int attempt,
    String worker,
    ExecutionState state,
    long startTime,
    long endTime)
    implements JobUpdate {

  public WorkItem {
    requireNonNull(state, "state");
  }

  /** How long it ran, or has run by {@code now}. */
  public long elapsed(long now) {
    return Math.max(0, (state == ExecutionState.RUNNING ? now : endTime) - startTime);
  }

  public WorkItem ended(ExecutionState outcome, long time) {
    return new WorkItem(id, stage, index, attempt, worker, outcome, startTime, time);
  }

  @Override
  public String key() {
    return id;
  }
}
