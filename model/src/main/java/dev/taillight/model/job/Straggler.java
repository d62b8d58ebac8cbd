package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A work item far behind its peers, and why.
 *
 * @param step the step to look at: a hot key's grouping, else where the time goes; may be empty
 * @param elapsedMillis how long the work item has run
 * @param peerMillis the median time of its finished peers
 * @param evidence the numbers behind the cause, as a sentence or two
 * @param advice what to change
 */
public record Straggler(
    String workItem,
    String stage,
    String worker,
    String step,
    Cause cause,
    long detectedTime,
    boolean running,
    long elapsedMillis,
    long peerMillis,
    @Nullable HotKey hotKey,
    String evidence,
    String advice)
    implements JobUpdate {

  public Straggler {
    requireNonNull(cause, "cause");
  }

  public enum Cause {
    HOT_KEY,
    SLOW_WORKER,
    UNEVEN_INPUT,
    STUCK_ELEMENT,
    UNDETERMINED
  }

  /**
   * The key behind a straggler.
   *
   * @param share its part of the grouping's elements, from 0 to 1
   * @param value the key as text; empty without {@code --hotKeyLoggingEnabled}
   */
  public record HotKey(String hash, double share, long count, String value) {}

  @Override
  public String key() {
    return workItem;
  }
}
