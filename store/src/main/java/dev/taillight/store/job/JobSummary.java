package dev.taillight.store.job;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;

/**
 * What a list of jobs needs to know of one.
 *
 * @param engine empty while only workers have reported
 * @param stateTime since when the job has been in its state
 * @param clock the driver's time at a recent report, which is its last once the job is over
 */
public record JobSummary(
    JobRef job,
    String engine,
    boolean streaming,
    JobState state,
    long createTime,
    long stateTime,
    long clock,
    int stragglers) {

  /** When the job ended or its driver was last heard from; 0 while it is active. */
  public long endTime() {
    return state.isActive() ? 0 : stateTime;
  }
}
