package dev.taillight.worker.log;

import dev.taillight.model.log.LogType;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lets a number of lines through in each interval, and a reserve of errors beyond it. An interval
 * begins with its first line.
 */
final class Quota {
  static final Duration INTERVAL = Duration.ofSeconds(30);
  static final int ERROR_RESERVE = 1000;

  private static final long INTERVAL_NANOS = INTERVAL.toNanos();

  enum Verdict {
    ADMITTED,
    /**
     * Over the quota, and the first such line of the interval, whether or not the reserve took it.
     */
    FIRST_OVER,
    OVER
  }

  private record Interval(long start, AtomicLong lines, AtomicLong errorsOver) {
    Interval(long start) {
      this(start, new AtomicLong(), new AtomicLong());
    }
  }

  private final int limit;
  private final AtomicReference<@Nullable Interval> current = new AtomicReference<>();

  /** A limit of 0 lets everything through. */
  Quota(int limit) {
    this.limit = limit;
  }

  Verdict take(long nowNanos) {
    if (limit == 0) {
      return Verdict.ADMITTED;
    }
    long taken = intervalAt(nowNanos).lines().incrementAndGet();
    return taken <= limit
        ? Verdict.ADMITTED
        : taken == limit + 1L ? Verdict.FIRST_OVER : Verdict.OVER;
  }

  /** Takes an error that is over the quota from the reserve, if any is left. */
  boolean takeReserve(long nowNanos) {
    return intervalAt(nowNanos).errorsOver().incrementAndGet() <= ERROR_RESERVE;
  }

  /** Dataflow's words for a used-up quota. */
  String throttlingMessage(LogType type, long nowNanos) {
    double seconds = (nowNanos - intervalAt(nowNanos).start()) / 1e9;
    return String.format(
        Locale.ROOT,
        "Throttling logger %s. It used up its %ds quota for logs in only %.3fs",
        type.id(),
        INTERVAL.toSeconds(),
        seconds);
  }

  private Interval intervalAt(long nowNanos) {
    while (true) {
      Interval interval = current.get();
      if (interval != null && nowNanos - interval.start() < INTERVAL_NANOS) {
        return interval;
      }
      current.compareAndSet(interval, new Interval(nowNanos));
    }
  }
}
