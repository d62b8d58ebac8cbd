package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;

/**
 * One thing to be done about a worker or work item. The server orders it, and the driver reports
 * the same record once it has been done or refused.
 *
 * @param workItem the one acted on, or the one that showed its worker to be slow; may be empty
 * @param slowness how many times longer the work item takes than its peers; 0 if there is none
 * @param reason the evidence, as sentences
 * @param outcome why it was refused or withheld, or what is worth knowing of how it was done; may
 *     be empty
 */
public record Remedy(
    Action action,
    String worker,
    String workItem,
    long time,
    double slowness,
    String reason,
    State state,
    String outcome)
    implements JobUpdate {
  /**
   * The order in which they are carried out: by time, and a worker's drain before what needs it.
   */
  public static final Comparator<Remedy> IN_ORDER =
      Comparator.comparingLong(Remedy::time).thenComparing(Remedy::action);

  public Remedy {
    requireNonNull(action, "action");
    requireNonNull(state, "state");
  }

  public enum Action {
    /** Give the worker no new work. */
    DRAIN,
    /** The same, for a worker whose host is slow, so that a new process would be no better. */
    AVOID_HOST,
    /** Give it work again. */
    RESTORE,
    /** Give up the work item's attempt, and run it again elsewhere. */
    REDO,
    /** Make a drained worker's data safe, and end its process so that another starts. */
    REPLACE,
    /** Run a second attempt beside the work item. */
    BACKUP;

    public boolean drains() {
      return this == DRAIN || this == AVOID_HOST;
    }
  }

  public enum State {
    ORDERED,
    DONE,
    /** The engine could not carry it out. */
    REFUSED,
    /** The server did not order it, for a reason that may pass. */
    WITHHELD
  }

  /** Whether it has been carried out, or is yet to be. */
  public boolean stands() {
    return state == State.ORDERED || state == State.DONE;
  }

  public Remedy done(String note) {
    return new Remedy(action, worker, workItem, time, slowness, reason, State.DONE, note);
  }

  public Remedy refused(String why) {
    return new Remedy(action, worker, workItem, time, slowness, reason, State.REFUSED, why);
  }

  public Remedy withheld(String why) {
    return new Remedy(action, worker, workItem, time, slowness, reason, State.WITHHELD, why);
  }

  @Override
  public String key() {
    return action + "/" + worker + "/" + workItem + "/" + time;
  }
}
