package dev.taillight.worker.delivery;

import dev.taillight.model.job.HeldBack;
import dev.taillight.model.job.JobUpdate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Counts the lines that were held back for one reason, by step and logger. */
final class HeldBackCounts {
  /**
   * A program may make up logger names without end. Past this many in a step, they share a count.
   */
  private static final int LOGGERS_PER_STEP = 1000;

  private static final String OTHER_LOGGERS = "(other loggers)";

  private final String worker;
  private final HeldBack.Reason reason;
  private final Map<String, Map<String, Tally>> bySteps = new ConcurrentHashMap<>();

  private static final class Tally {
    private final AtomicLong count = new AtomicLong();
    private long reported;
  }

  HeldBackCounts(String worker, HeldBack.Reason reason) {
    this.worker = worker;
    this.reason = reason;
  }

  /** Allocates nothing once a step and logger have been seen. */
  void count(String step, String logger) {
    Map<String, Tally> byLogger =
        bySteps.computeIfAbsent(step, unseen -> new ConcurrentHashMap<>());
    Tally tally = byLogger.get(logger);
    if (tally == null) {
      tally =
          byLogger.computeIfAbsent(
              byLogger.size() < LOGGERS_PER_STEP ? logger : OTHER_LOGGERS, unseen -> new Tally());
    }
    tally.count.incrementAndGet();
  }

  /** Gives each count that has changed since the last call. One thread at a time calls it. */
  void reportChanges(Consumer<JobUpdate> updates) {
    bySteps.forEach((step, byLogger) ->
        byLogger.forEach((logger, tally) -> {
          long count = tally.count.get();
          if (count != tally.reported) {
            tally.reported = count;
            updates.accept(new HeldBack(worker, step, logger, reason, count));
          }
        }));
  }
}
