package dev.taillight.beam.job;

import dev.taillight.model.job.JobState;

/** The jobs that this JVM has submitted, for a launcher that must exit with their result. */
public final class SubmittedJobs {
  private static int submitted;
  private static int running;
  private static int unsuccessful;

  /** How many jobs there were, and how many of them did not end as {@code DONE}. */
  public record Tally(int submitted, int unsuccessful) {}

  private SubmittedJobs() {}

  public static synchronized Tally awaitAll() throws InterruptedException {
    while (running > 0) {
      SubmittedJobs.class.wait();
    }
    return tally();
  }

  public static synchronized Tally tally() {
    return new Tally(submitted, unsuccessful);
  }

  static synchronized void began() {
    submitted++;
    running++;
  }

  static synchronized void ended(JobState state) {
    running--;
    unsuccessful += state == JobState.DONE ? 0 : 1;
    SubmittedJobs.class.notifyAll();
  }
}
