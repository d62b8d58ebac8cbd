package dev.taillight.analysis.straggler;

import static dev.taillight.analysis.straggler.Prospect.WATCH_MILLIS;

import dev.taillight.analysis.cause.StuckElementCause;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.ExecutionState;
import java.util.Optional;

/**
 * Tells whether one work item lags: whether it takes {@code max(2 * T, T + 5 s)}, where T is what
 * its peers take. It need not have done so yet. A forecast is believed as soon as the work item's
 * size, its worker or a stuck call accounts for it, and otherwise once its peers have finished.
 */
public final class LagRule {
  static final double FACTOR = 2;
  static final double FLOOR_MILLIS = 5000;

  /** A forecast must pass the limit by this much. */
  private static final double MARGIN = 1.2;

  /** A finding stands until the forecast is this far below the limit. */
  private static final double RELIEF = 0.75;

  /** While T is not known, a stuck call is watched for this long. */
  private static final double BLIND_STALL_MILLIS = 30_000;

  /** A work item with no peers holds the job up if it keeps the other slots idle for this long. */
  private static final double LONE_MILLIS = 10_000;

  private LagRule() {}

  /** Whether it lags among peers, be it holding up its stage or not. */
  public static boolean lags(StageRun run, Prospect prospect) {
    return run.stage().workItems() > 1 && lags(run, prospect, false);
  }

  /** Takes whether the work item is a straggler already, which makes it slower to be let go. */
  static Optional<Lag> judge(StageRun run, Pace pace, boolean flagged) {
    if (run.stage().workItems() == 1) {
      return lone(run, pace, flagged);
    }
    Prospect prospect = Prospect.of(run, pace);
    if (!lags(run, prospect, flagged)) {
      return Optional.empty();
    }
    double peerMillis = prospect.peerMillis();
    double ideal =
        StuckElementCause.standsOutAlone(run, pace)
            ? Math.min(peerMillis, (double) pace.steadyMillis())
            : peerMillis;
    return Optional.of(new Lag(pace, prospect.expectedMillis(), peerMillis, ideal));
  }

  private static boolean lags(StageRun run, Prospect prospect, boolean flagged) {
    Pace pace = prospect.pace();
    boolean known = prospect.known();
    double peerMillis = prospect.peerMillis();
    double limit = Math.max(FACTOR * peerMillis, peerMillis + FLOOR_MILLIS);
    double working = (double) pace.working();
    double expected = prospect.expectedMillis();
    if (!pace.isRunning() && pace.item().state() != ExecutionState.SUCCEEDED) {
      // It was cut short, and had no chance to catch up.
      return flagged;
    }
    if ((known && working >= limit) || StuckElementCause.standsOutAlone(run, pace)) {
      return true;
    }
    if (!pace.isRunning()) {
      return flagged && !known;
    }
    if (flagged && !(expected < RELIEF * limit && prospect.forecast())) {
      return true;
    }
    double frozen = prospect.frozenMillis();
    if (frozen > 0 && expected >= limit && (known || frozen >= BLIND_STALL_MILLIS)) {
      return true;
    }
    if (!prospect.watched() || expected < MARGIN * limit) {
      return false;
    }
    double excess = run.peers().sizeRatio(pace) * prospect.slowdown();
    boolean explained = excess >= FACTOR && !(peerMillis * excess < limit);
    boolean peersAreDone =
        known
            && run.finished() * 2 >= run.stage().workItems()
            && working >= peerMillis + WATCH_MILLIS;
    return peersAreDone || (explained && (known || prospect.slowdown() >= FACTOR));
  }

  private static Optional<Lag> lone(StageRun run, Pace pace, boolean flagged) {
    double working = (double) pace.working();
    double expected = Prospect.orElse(run.peers().expectedMillis(pace), working);
    if (StuckElementCause.standsOutAlone(run, pace)
        || pace.stallMillis() >= StuckElementCause.LENGTHY_MILLIS) {
      return Optional.of(new Lag(pace, expected, 0, expected - (double) pace.stallMillis()));
    }
    boolean lasts =
        working >= LONE_MILLIS || (working >= 2 * WATCH_MILLIS && expected >= 2 * LONE_MILLIS);
    if (!lasts && !(flagged && pace.item().state() != ExecutionState.SUCCEEDED)) {
      return Optional.empty();
    }
    long time = run.moment().lastSeen(pace.item());
    int slots = run.moment().slotsAt(time);
    return flagged || (pace.isRunning() && slots >= 2 && 2 * othersBusy(run) < slots)
        ? Optional.of(new Lag(pace, expected, 0, expected / Math.max(1, slots)))
        : Optional.empty();
  }

  private static long othersBusy(StageRun run) {
    Moment moment = run.moment();
    return moment.runningStages().stream()
        .filter(other -> !other.stage().equals(run.stage()))
        .flatMap(other -> other.running().stream())
        .filter(other -> !other.progress().timing().waiting())
        .count();
  }
}
