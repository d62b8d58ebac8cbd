package dev.taillight.worker.health;

import java.util.Locale;

/** The time between two readings, in which the JVM stood still. */
record Pause(Reading before, Reading after) {
  /** The share of a pause that collections must take to account for it. */
  private static final double ACCOUNTED = 0.75;

  /** Less collection than this is what any working JVM does. */
  private static final double NEGLIGIBLE = 0.1;

  private static final String HEAP_REMEDY =
      "Give the worker more memory, or hold less in it: look for large side inputs, caches and hot"
          + " keys.";
  private static final String HOST_REMEDY =
      "Check the host's load and swapping, and the container's CPU limit.";
  private static final String HOST_CAUSE =
      "the process was stopped, starved of CPU or swapped out.";

  long nanos() {
    return after.nanos() - before.nanos();
  }

  String describe() {
    double seconds = nanos() / 1e9;
    double gcSeconds = Math.min(seconds, (after.gcMillis() - before.gcMillis()) / 1e3);
    String cause;
    String remedy;
    if (gcSeconds >= seconds * ACCOUNTED) {
      cause = "Garbage collection accounts for it (" + format(gcSeconds) + ").";
      remedy = HEAP_REMEDY;
    } else if (gcSeconds >= seconds * NEGLIGIBLE) {
      cause = "Garbage collection took only " + format(gcSeconds) + "; for the rest " + HOST_CAUSE;
      remedy = HOST_REMEDY + " " + HEAP_REMEDY;
    } else {
      cause = "Garbage collection does not account for it: " + HOST_CAUSE;
      remedy = HOST_REMEDY;
    }
    return String.format(
        Locale.ROOT,
        "The worker's JVM stood still for %s. %s Heap in use: %d MiB before and %d MiB after, of %d"
            + " MiB. %s",
        format(seconds),
        cause,
        before.heapUsed() >> 20,
        after.heapUsed() >> 20,
        after.heapLimit() >> 20,
        remedy);
  }

  static String format(double seconds) {
    return String.format(Locale.ROOT, "%.1f s", seconds);
  }
}
