package dev.taillight.worker.health;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Finds long pauses in readings that are meant to come many times a second: a gap of {@link #LONG}
 * between two is a pause. Warnings are {@link #SPACING} apart, and the pauses in between are summed
 * up in the next one. Each reading gives a new rule.
 *
 * @param quietUntil the time before which no warning is given
 * @param longest the longest of the pauses that no warning has told of
 * @param warning what to say now, if anything
 */
record PauseRule(
    Reading last,
    long quietUntil,
    @Nullable Pause longest,
    int untold,
    long untoldNanos,
    @Nullable String warning) {
  static final Duration LONG = Duration.ofSeconds(2);
  static final Duration SPACING = Duration.ofSeconds(30);

  static PauseRule from(Reading first) {
    return new PauseRule(first, first.nanos(), null, 0, 0, null);
  }

  PauseRule after(Reading now) {
    Pause gap = new Pause(last, now);
    PauseRule next =
        gap.nanos() < LONG.toNanos()
            ? new PauseRule(now, quietUntil, longest, untold, untoldNanos, null)
            : new PauseRule(
                now,
                quietUntil,
                longest == null || gap.nanos() > longest.nanos() ? gap : longest,
                untold + 1,
                untoldNanos + gap.nanos(),
                null);
    return now.nanos() - quietUntil >= 0 ? next.telling() : next;
  }

  /** Tells of the pauses that are still untold, as when the worker ends. */
  PauseRule telling() {
    if (longest == null) {
      return this;
    }
    String others =
        untold == 1
            ? ""
            : " This was the longest of %s pauses since the last warning, which took %s together."
                .formatted(untold, Pause.format(untoldNanos / 1e9));
    return new PauseRule(
        last, last.nanos() + SPACING.toNanos(), null, 0, 0, longest.describe() + others);
  }
}
