package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

/**
 * A job's state since a time.
 *
 * @param error why the job failed, else empty
 */
public record JobStatus(JobState state, long time, String error) implements JobUpdate {
  public JobStatus {
    requireNonNull(state, "state");
  }

  @Override
  public String key() {
    return "";
  }
}
