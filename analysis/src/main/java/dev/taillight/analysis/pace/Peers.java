package dev.taillight.analysis.pace;

import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** What is normal for a stage's work items: for each of them, the medians of the others. */
public final class Peers {
  /** Finished work items whose sizes are this close were dealt their elements in turn. */
  private static final double ALIKE = 1.2;

  private static final int ALIKE_NEEDED = 3;

  private final List<Pace> paces;
  private final Map<Measure, Median> medians = new EnumMap<>(Measure.class);
  private final double dealt;
  private final double reads;
  private final Median time;

  /** What work items are compared by. Each is NaN for one that does not show it. */
  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  public enum Measure {
    WORKING(pace -> (double) pace.working()),
    COST(Pace::millisPerElement),
    CPU_COST(pace -> pace.perElement((double) pace.progress().usage().cpuMillis())),
    ALLOCATION(pace -> pace.perElement((double) pace.progress().usage().allocatedBytes())),
    ELEMENTS(pace -> pace.expectedElements() > 0 ? pace.expectedElements() : Double.NaN),
    BYTES(Pace::expectedBytes),
    WIDEST(pace -> pace.isRunning() || pace.widest() == 0 ? Double.NaN : (double) pace.widest()),
    STALL(pace -> (double) pace.stallMillis()),
    LOST(Pace::lostShare),
    PAUSED(pace ->
        pace.shareOf(pace.progress().usage().gcMillis() + pace.progress().usage().stoppedMillis())),
    PAGING(pace ->
        pace.progress().usage().majorFaults()
            * 1000.0
            / Math.max(1000, pace.progress().usage().millis()));

    private final ToDoubleFunction<Pace> measure;

    Measure(ToDoubleFunction<Pace> measure) {
      this.measure = measure;
    }

    public double of(Pace pace) {
      return measure.applyAsDouble(pace);
    }
  }

  /**
   * Work items with nothing to read are no measure for the rest, if the rest are enough to keep
   * half of the slots busy.
   */
  Peers(List<Pace> all, int slots) {
    List<Pace> busy = all.stream().filter(pace -> !pace.isEmpty()).toList();
    this.paces = busy.size() >= Math.max(2, slots / 2) ? busy : all;
    LongSummaryStatistics sizes =
        paces.stream()
            .filter(pace -> !pace.isRunning())
            .mapToLong(pace -> pace.progress().elements())
            .summaryStatistics();
    this.dealt =
        sizes.getCount() >= ALIKE_NEEDED && sizes.getMax() <= ALIKE * sizes.getMin()
            ? sizes.getAverage()
            : Double.NaN;
    double read =
        new Median(
                paces,
                pace ->
                    pace.isRunning() || pace.load().filter(Load::isSized).isEmpty()
                        ? Double.NaN
                        : (double) pace.progress().elements() / pace.expectedElements())
            .ofAll();
    this.reads = read > 0 ? read : 1;
    // One that has run for a while with no end in sight may take any time at all.
    double known = new Median(paces, this::expectedMillis).ofAll();
    this.time =
        new Median(
            paces,
            pace -> {
              double expected = expectedMillis(pace);
              return Double.isNaN(expected) && pace.working() >= known / 2
                  ? Double.POSITIVE_INFINITY
                  : expected;
            });
  }

  public List<Pace> paces() {
    return paces;
  }

  /** The median of the others, or NaN if none shows it. */
  public double median(Measure measure, Pace pace) {
    return medians.computeIfAbsent(measure, _ -> new Median(paces, measure::of)).without(pace);
  }

  /** A work item's own measure over the others' median; NaN if either is missing or that is 0. */
  public double ratio(Measure measure, Pace pace) {
    double median = median(measure, pace);
    return median > 0 ? measure.of(pace) / median : Double.NaN;
  }

  /** How long the others take, as finished or as forecast; NaN until half of them show it. */
  public double typicalMillis(Pace pace) {
    return finiteOrNaN(time.without(pace));
  }

  public double typicalMillis() {
    return finiteOrNaN(time.ofAll());
  }

  /** How long a work item takes in all, or NaN if that cannot be told. */
  public double expectedMillis(Pace pace) {
    return (double) pace.working() + Forecast.left(pace, median(Measure.COST, pace), dealt, reads);
  }

  /** How many times its peers' input a work item has, by whichever count says the most. */
  public double sizeRatio(Pace pace) {
    if (pace.progress().elements() > 0
        && paces.size() > 1
        && paces.stream().allMatch(peer -> peer.isEmpty() || peer.item().equals(pace.item()))) {
      return Double.POSITIVE_INFINITY;
    }
    double elements = median(Measure.ELEMENTS, pace);
    double widest = median(Measure.WIDEST, pace);
    return DoubleStream.of(
            ratio(Measure.ELEMENTS, pace),
            ratio(Measure.BYTES, pace),
            pace.load().filter(Load::isSized).isPresent()
                ? Double.NaN
                : (double) pace.progress().elements() / elements,
            (double) pace.widest() / widest)
        .filter(ratio -> !Double.isNaN(ratio))
        .max()
        .orElse(1);
  }

  private static double finiteOrNaN(double value) {
    return Double.isFinite(value) ? value : Double.NaN;
  }
}
