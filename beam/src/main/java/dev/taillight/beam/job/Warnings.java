package dev.taillight.beam.job;

import dev.taillight.worker.thread.OwnThreads;
import org.apache.beam.sdk.util.ReleaseInfo;

/** Says what Taillight cannot do for a job, on the console: logging may be what is broken. */
public final class Warnings {
  private Warnings() {}

  public static void print(String warning) {
    OwnThreads.quietly(() -> System.err.println("WARNING: " + warning));
  }

  /** Words for a hook that does not fit the Beam or engine at hand. */
  public static String misfit(String loss, Throwable cause) {
    return "%s: Taillight does not fit Beam %s or this engine version (%s). Use the versions that its README names."
        .formatted(loss, ReleaseInfo.getReleaseInfo().getSdkVersion(), cause);
  }
}
