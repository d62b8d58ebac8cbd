package dev.taillight.store.job;

/** A place in the list of jobs: the next job is the newest one older than this. */
public record JobCursor(long createTime, String id) {
  public static final JobCursor START = new JobCursor(Long.MAX_VALUE, "");

  public static JobCursor after(JobSummary summary) {
    return new JobCursor(summary.createTime(), summary.job().id());
  }
}
