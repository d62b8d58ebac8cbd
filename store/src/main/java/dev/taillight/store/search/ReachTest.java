package dev.taillight.store.search;

import static java.util.Objects.requireNonNull;

import dev.taillight.store.block.Block;
import dev.taillight.store.block.Column;
import dev.taillight.store.block.Summary;
import dev.taillight.store.block.Texts;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Whether an entry is within a {@link Reach}. */
final class ReachTest implements Plan {
  private final Reach reach;
  private final Map<Place, List<Reach.Cut>> cuts = new ConcurrentHashMap<>();

  private record Place(String destinations, String logName) {}

  ReachTest(Reach reach) {
    this.reach = reach;
  }

  @Override
  public Verdict judge(Summary summary) {
    List<Summary.Count> destinations = summary.values().get(Column.DESTINATIONS);
    List<Summary.Count> logNames = summary.values().get(Column.LOG_NAME);
    if (destinations == null || logNames == null) {
      return Verdict.SOME;
    }
    boolean any = false;
    boolean all = true;
    for (Summary.Count place : destinations) {
      for (Summary.Count log : logNames) {
        List<Reach.Cut> its = cutsOf(place.value(), log.value());
        any |= passes(its, summary.times().last(), summary.received().last());
        all &= passes(its, summary.times().first(), summary.received().first());
      }
    }
    return Verdict.of(any, all);
  }

  @Override
  public void sift(Block block, BitSet rows) {
    Texts destinations = block.texts(Column.DESTINATIONS);
    Texts logNames = block.texts(Column.LOG_NAME);
    long[] times = block.times();
    long[] received = block.received();
    Map<Integer, List<Reach.Cut>> byCodes = new HashMap<>();
    Plan.keepIf(
        rows,
        row ->
            passes(
                byCodes.computeIfAbsent(
                    destinations.codeAt(row) * Block.MOST_ROWS + logNames.codeAt(row),
                    _ -> cutsOf(destinations.at(row), logNames.at(row))),
                times[row],
                received[row]));
  }

  @Override
  public int cost() {
    return 1;
  }

  private List<Reach.Cut> cutsOf(@Nullable String destinations, @Nullable String logName) {
    return cuts.computeIfAbsent(
        new Place(requireNonNull(destinations), requireNonNull(logName)),
        place -> reach.cutsOf(place.destinations(), place.logName()));
  }

  private static boolean passes(List<Reach.Cut> cuts, long time, long received) {
    for (Reach.Cut cut : cuts) {
      if (cut.passes(time, received)) {
        return true;
      }
    }
    return false;
  }
}
