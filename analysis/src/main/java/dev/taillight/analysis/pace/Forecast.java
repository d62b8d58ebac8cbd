package dev.taillight.analysis.pace;

import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Step;
import java.util.Optional;

/** How much longer a running work item will take, by its own speed and what it has left. */
public final class Forecast {
  private static final long STEADY_MILLIS = 1000;
  private static final long ELEMENTS = 5;
  private static final long ON_KEY_MILLIS = 2000;

  /** A key with this part of a work item's elements or bytes is reckoned by itself. */
  private static final double HEAVY = 0.25;

  private Forecast() {}

  /**
   * The milliseconds left, or NaN if they cannot be told.
   *
   * @param peerCost its peers' milliseconds for each element, for what it has not timed itself
   * @param peerElements how many elements each of its peers had, if all had about as many
   * @param reads how often its finished peers read each value: a join may twice, and some steps
   *     never
   */
  static double left(Pace pace, double peerCost, double peerElements, double reads) {
    if (!pace.isRunning()) {
      return 0;
    }
    Progress progress = pace.progress();
    Optional<KeyCounts.Key> heavy =
        pace.load().filter(Load::isSized).stream()
            .flatMap(load ->
                load.keys().stream()
                    .filter(key ->
                        key.count() >= HEAVY * load.elements()
                            || (key.bytes() > 0 && key.bytes() >= HEAVY * load.bytes())))
            .findFirst();
    if (heavy.isPresent()) {
      return withHeavyKey(pace, heavy.get(), peerCost, reads);
    }
    if (progress.elements() < ELEMENTS || pace.steadyMillis() < STEADY_MILLIS) {
      return Double.NaN;
    }
    double expected = pace.expectedElements() * reads;
    if (Double.isNaN(expected) && progress.elements() < peerElements) {
      expected = peerElements;
    }
    return Math.max(0, expected / (double) progress.elements() - 1) * (double) pace.steadyMillis();
  }

  /**
   * A heavy key's values may cost less than others, as when the work is done once for each key. So
   * until the work item is on that key, only the time between one value and the next counts for it.
   */
  private static double withHeavyKey(Pace pace, KeyCounts.Key key, double peerCost, double reads) {
    Progress progress = pace.progress();
    if (progress.activeMillis() < STEADY_MILLIS) {
      return Double.NaN;
    }
    Progress.KeyTime on = pace.timeOn(key.hash()).orElse(new Progress.KeyTime("", 0, 0, false, ""));
    double othersDone = (double) Math.max(0, progress.elements() - on.values());
    double othersMillis = (double) (progress.activeMillis() - on.millis());
    double cost =
        othersDone >= ELEMENTS && othersMillis >= STEADY_MILLIS
            ? othersMillis / othersDone
            : peerCost;
    double othersLeft =
        Math.max(0, (pace.expectedElements() - (double) key.count()) * reads - othersDone);
    double others = Double.isNaN(cost) ? 0 : othersLeft * cost;

    double count = (double) key.count();
    if (on.millis() == 0) {
      double unread =
          Math.max(0, pace.expectedElements() - (double) progress.elements() - othersLeft);
      boolean stateful =
          pace.load().orElseThrow().grouping().step().kind() == Step.Kind.STATEFUL_PAR_DO;
      return others
          + unread
              * (stateful && !Double.isNaN(cost)
                  ? cost
                  : (double) progress.timing().valueMicros() / 1000);
    }
    if (!on.current()) {
      return others;
    }
    if (on.values() >= ELEMENTS && on.values() < 0.9 * count) {
      return others + (count / (double) on.values() - 1) * (double) on.millis();
    }
    // A join or stateful step reads all of a key's values at once, and works on them afterwards.
    return on.millis() < ON_KEY_MILLIS || Double.isNaN(cost)
        ? others
        : others + Math.max(0, count * cost - (double) on.millis());
  }
}
