package dev.taillight.model.job;

/** The state of a stage or work item: Dataflow's, less the {@code EXECUTION_STATE_} prefix. */
public enum ExecutionState {
  RUNNING,
  SUCCEEDED,
  FAILED,
  CANCELLED
}
