package dev.taillight.model.job;

/** Dataflow's job states, less their {@code JOB_STATE_} prefix. */
public enum JobState {
  PENDING,
  RUNNING,
  DONE,
  FAILED,
  CANCELLED,
  /** The driver went away without saying how the job ended. */
  UNKNOWN;

  public boolean isActive() {
    return this == PENDING || this == RUNNING;
  }
}
