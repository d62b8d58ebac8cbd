package dev.taillight.analysis.straggler;

import dev.taillight.analysis.cause.SlowWorkerCause;
import dev.taillight.analysis.cause.StuckElementCause;
import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.Peers;
import dev.taillight.analysis.pace.Peers.Measure;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.Stall;

/**
 * How long a work item is likely to take, beside its peers.
 *
 * @param peerMillis what they take if that is {@code known}, else what they have taken so far
 * @param forecast whether its own speed and size say when it ends
 * @param frozenMillis how long it has been stuck in one call, or its worker silent
 * @param watched whether it has run long enough for its speed to be believed
 * @param slowdown how many times longer its worker makes it, once it is {@code watched}
 */
public record Prospect(
    Pace pace,
    double expectedMillis,
    double peerMillis,
    boolean known,
    boolean forecast,
    double frozenMillis,
    boolean watched,
    double slowdown) {
  /** A speed is believed after this long, or a fifth of the peers' time, but at most a minute. */
  static final double WATCH_MILLIS = 2000;

  private static final double LONGEST_WATCH_MILLIS = 60_000;

  /** The same while the peers' time is not known. */
  private static final double BLIND_WATCH_MILLIS = 5000;

  public static Prospect of(StageRun run, Pace pace) {
    Peers peers = run.peers();
    double typical = peers.typicalMillis(pace);
    boolean known = !Double.isNaN(typical);
    double peerMillis = known ? typical : orElse(peers.median(Measure.WORKING, pace), 0);
    double working = (double) pace.working();
    double forecast = peers.expectedMillis(pace);
    double frozen = pace.isRunning() ? frozenMillis(run, pace) : 0;
    // What has stood still for a while is expected to do so for as long again.
    double expected =
        frozen > 0
            ? orElse(forecast, Math.max(working, peerMillis + frozen)) + frozen
            : orElse(forecast, working);
    boolean watched =
        pace.isRunning()
            && (double) pace.progress().activeMillis()
                >= (known
                    ? Math.clamp(typical / 5, WATCH_MILLIS, LONGEST_WATCH_MILLIS)
                    : BLIND_WATCH_MILLIS);
    double slowdown =
        watched && peers.ratio(Measure.COST, pace) >= LagRule.FACTOR
            ? SlowWorkerCause.factorOf(run, pace)
            : 1;
    if (watched && Double.isNaN(forecast)) {
      expected = Math.max(expected, peerMillis * slowdown);
    }
    return new Prospect(
        pace, expected, peerMillis, known, !Double.isNaN(forecast), frozen, watched, slowdown);
  }

  public double leftMillis() {
    return Math.max(0, expectedMillis - (double) pace.working());
  }

  private static double frozenMillis(StageRun run, Pace pace) {
    boolean stuck =
        pace.stall().filter(Stall::ongoing).isPresent() && StuckElementCause.standsOut(run, pace);
    return (double)
        Math.max(
            stuck ? pace.stallMillis() : 0,
            pace.silent() >= SlowWorkerCause.SILENT_MILLIS ? pace.silent() : 0);
  }

  static double orElse(double value, double otherwise) {
    return Double.isNaN(value) ? otherwise : value;
  }
}
