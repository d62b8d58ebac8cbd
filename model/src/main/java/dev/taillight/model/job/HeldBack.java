package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

/**
 * How many lines of one step and logger a worker has not delivered, since the job began.
 *
 * @param step empty outside a step
 */
public record HeldBack(String worker, String step, String logger, Reason reason, long count)
    implements JobUpdate {
  public HeldBack {
    requireNonNull(reason, "reason");
  }

  public enum Reason {
    /** Over the worker's quota. */
    THROTTLED,
    /** No room in the worker's memory or spool, or refused by the server. */
    DROPPED
  }

  @Override
  public String key() {
    return String.join("\n", worker, step, logger, reason.name());
  }
}
