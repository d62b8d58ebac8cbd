package dev.taillight.analysis.cause;

import dev.taillight.analysis.pace.KeyDistribution;
import dev.taillight.analysis.pace.Load;
import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.Peers.Measure;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Blames a key only if it is both hot and one that the lagging work item has. */
final class HotKeyCause {
  /** A work item that gives a key this much of its time is busy with it. */
  private static final double BUSY = 0.4;

  /** A key whose values take this many times as long as the same work item's others is costly. */
  private static final double COSTLY = 3;

  private static final int OTHER_VALUES_NEEDED = 10;

  private HotKeyCause() {}

  /** Finds a key that is hot by its count or its bytes. */
  static Optional<Diagnosis> diagnose(StageRun run, Pace pace) {
    return pace.load()
        .flatMap(load -> load.isSized() ? bySize(run, pace, load) : byShare(run, pace, load));
  }

  /**
   * Finds a key that is hot by its time alone. The worker is cleared by the work item's other keys.
   */
  static Optional<Diagnosis> diagnoseCostly(StageRun run, Pace pace) {
    Progress progress = pace.progress();
    if (pace.load().isEmpty() || progress.slowestKeys().isEmpty()) {
      return Optional.empty();
    }
    Progress.KeyTime slowest = progress.slowestKeys().getFirst();
    KeyDistribution grouping = pace.load().get().grouping();
    KeyCounts.Key key =
        grouping
            .key(slowest.hash())
            .orElse(new KeyCounts.Key(slowest.hash(), slowest.values(), 0, slowest.value(), 0));
    double otherValues = (double) (progress.elements() - slowest.values());
    double otherMillis = (double) (progress.activeMillis() - slowest.millis());
    double cost =
        (double) slowest.millis() / (double) Math.max(1, Math.max(key.count(), slowest.values()));
    boolean costly =
        timeShare(pace, key) >= BUSY
            && otherValues >= OTHER_VALUES_NEEDED
            && cost >= COSTLY * otherMillis / otherValues;
    return costly
        ? Optional.of(describe(run, pace, grouping, key, factorByTime(run, pace, slowest.millis())))
        : Optional.empty();
  }

  /** Whether a work item's stall is, in the main, its time on the hot key. */
  static boolean explainsStall(Optional<Diagnosis> hotKey, Pace pace) {
    return hotKey
        .map(Diagnosis::hotKey)
        .filter(key ->
            key.count() == 0
                || pace.timeOn(key.hash())
                    .filter(on -> on.millis() * 2 >= pace.stallMillis())
                    .isPresent())
        .isPresent();
  }

  private static Optional<Diagnosis> bySize(StageRun run, Pace pace, Load load) {
    double ratio = run.peers().sizeRatio(pace);
    if (ratio < Diagnosis.TELLING) {
      return Optional.empty();
    }
    return dominant(load, KeyCounts.Key::count, run.peers().median(Measure.ELEMENTS, pace))
        .or(() -> dominant(load, KeyCounts.Key::bytes, run.peers().median(Measure.BYTES, pace)))
        .map(key -> describe(run, pace, load.grouping(), key, ratio));
  }

  /**
   * A key is hot if it alone is twice a peer's whole input, or else if it is most of one and twice
   * the work item's next key. Several keys of one size have merely collided.
   */
  private static Optional<KeyCounts.Key> dominant(
      Load load, ToLongFunction<KeyCounts.Key> weight, double peerInput) {
    List<KeyCounts.Key> keys =
        load.keys().stream().sorted(Comparator.comparingLong(weight).reversed()).limit(2).toList();
    if (keys.isEmpty() || keys.get(0).count() < 2) {
      return Optional.empty();
    }
    double heaviest = (double) weight.applyAsLong(keys.get(0));
    boolean alone = keys.size() == 1 || heaviest >= 2.0 * (double) weight.applyAsLong(keys.get(1));
    boolean hot =
        Double.isNaN(peerInput)
            ? alone && keys.get(0).count() * 2 >= load.elements()
            : heaviest >= 2 * peerInput
                || (alone && heaviest >= (Diagnosis.TELLING - 1) * peerInput);
    return hot ? Optional.of(keys.get(0)) : Optional.empty();
  }

  /**
   * Where sizes do not tell the work, a key must have twice an even share and also take the time.
   * So a heavy key that a combiner absorbs is not blamed.
   */
  private static Optional<Diagnosis> byShare(StageRun run, Pace pace, Load load) {
    KeyDistribution grouping = load.grouping();
    for (KeyCounts.Key key : load.keys()) {
      double share = grouping.shareOf(key);
      long millis =
          Math.max(
              pace.timeOn(key.hash()).map(Progress.KeyTime::millis).orElse(0L),
              mergingMillis(pace, grouping));
      if (key.count() > 1
          && share * (run.stage().workItems() - 1) >= Math.min(1, 2 * (1 - share))
          && millis >= BUSY * pace.working()) {
        return Optional.of(describe(run, pace, grouping, key, factorByTime(run, pace, millis)));
      }
    }
    return Optional.empty();
  }

  /** Spark merges a combiner's results before it decodes their keys. */
  static long mergingMillis(Pace pace, KeyDistribution grouping) {
    Progress.StepWork work = pace.progress().steps().get(grouping.step().id());
    return work != null && grouping.step().kind() == Step.Kind.COMBINE ? work.millis() : 0;
  }

  private static double factorByTime(StageRun run, Pace pace, long millis) {
    double typical = run.peers().typicalMillis(pace);
    return 1
        + (double) millis
            / Math.max(1, Double.isNaN(typical) ? (double) (pace.working() - millis) : typical);
  }

  private static double timeShare(Pace pace, KeyCounts.Key key) {
    long millis = pace.timeOn(key.hash()).map(Progress.KeyTime::millis).orElse(0L);
    return Math.min(1, (double) millis / (double) Math.max(1, pace.progress().activeMillis()));
  }

  private static Diagnosis describe(
      StageRun run, Pace pace, KeyDistribution grouping, KeyCounts.Key key, double factor) {
    boolean combined = grouping.step().kind() == Step.Kind.COMBINE;
    double share = grouping.shareOf(key);
    double byteShare = Math.min(1, (double) key.bytes() / (double) grouping.bytes());
    double timeShare = timeShare(pace, key);
    StringBuilder evidence =
        new StringBuilder(
                key.value().isEmpty()
                    ? "One key (hash " + key.hash() + ")"
                    : "The key '" + key.value() + "'")
            .append(" has ")
            .append(Figures.percent(share))
            .append(
                combined
                    ? " of the elements combined"
                    : " of the " + Figures.count((double) grouping.total()) + " elements grouped")
            .append(" by step '")
            .append(grouping.step().id())
            .append("'");
    if (byteShare >= 1.5 * share) {
      evidence
          .append(" and ")
          .append(Figures.percent(byteShare))
          .append(" of their ")
          .append(Figures.bytes((double) grouping.bytes()));
    }
    evidence.append(", and this work item has that key.");
    if (timeShare >= BUSY) {
      evidence
          .append(" The key has taken ")
          .append(Figures.percent(timeShare))
          .append(" of its time.");
    }
    return new Diagnosis(
        Straggler.Cause.HOT_KEY,
        factor,
        grouping.step().id(),
        new Straggler.HotKey(key.hash(), share, combined ? 0 : key.count(), key.value()),
        Map.of("keyShare", share, "keyByteShare", byteShare, "keyTimeShare", timeShare),
        evidence + UndeterminedCause.whereTimeGoes(pace),
        HotKeyAdvice.of(run, pace, grouping)
            + UndeterminedCause.shuffleAdvice(pace)
            + (key.value().isEmpty() ? " Run with --hotKeyLoggingEnabled to see the key." : ""),
        "");
  }
}
