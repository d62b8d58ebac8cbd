package dev.taillight.analysis.cause;

import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.Peers;
import dev.taillight.analysis.pace.Peers.Measure;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.WorkItem;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A worker that shows no symptom, but is slow at one work item after another. One slow work item
 * may have costly data. If a share p of other workers' are slow too, k in a row come about by
 * chance with p^(k-1), which must be below {@link #CHANCE}.
 *
 * @param slowness the least of their times for an element, over their peers'
 */
record SlowRecord(int inARow, double slowness) {
  private static final double CHANCE = 0.05;
  private static final double SLOW = 2;
  private static final int LOOK_BACK = 8;
  private static final long TELLING_MILLIS = 1000;

  static Optional<SlowRecord> of(StageRun run, Pace pace) {
    if (!(run.peers().ratio(Measure.COST, pace) >= SLOW)) {
      return Optional.empty();
    }
    Moment moment = run.moment();
    WorkItem item = pace.item();
    long until = moment.lastSeen(item);
    List<WorkItem> latest =
        moment.job().workItemsOn(item.worker()).stream()
            .filter(earlier ->
                earlier.startTime() < until && earlier.elapsed(moment.now()) >= TELLING_MILLIS)
            .sorted(Comparator.comparingLong(WorkItem::startTime).reversed())
            .limit(LOOK_BACK)
            .toList();
    Set<StageRun> stages = new HashSet<>();
    // Data that was divided once stays so over several stages, and may be costly in each.
    Set<Integer> parts = new HashSet<>();
    double least = Double.POSITIVE_INFINITY;
    int inARow = 0;
    for (WorkItem earlier : latest) {
      StageRun its = moment.stage(earlier.stage()).orElse(run);
      double slowness = steadySlowness(its, its.paceOf(earlier));
      if (slowness < SLOW) {
        break;
      }
      if (slowness >= SLOW) {
        stages.add(its);
        parts.add(earlier.index());
        least = Math.min(least, slowness);
        inARow++;
      }
    }
    double others = 2;
    double slowOthers = 1;
    for (StageRun stage : stages) {
      for (Pace peer : stage.peers().paces()) {
        double slowness =
            peer.item().worker().equals(item.worker()) ? Double.NaN : steadySlowness(stage, peer);
        others += Double.isNaN(slowness) ? 0 : 1;
        slowOthers += slowness >= SLOW ? 1 : 0;
      }
    }
    return parts.size() >= 2 && Math.pow(slowOthers / others, inARow - 1) <= CHANCE
        ? Optional.of(new SlowRecord(inARow, least))
        : Optional.empty();
  }

  /**
   * A work item that is slow for one call, or for having larger elements, says nothing of its
   * worker.
   */
  private static double steadySlowness(StageRun run, Pace pace) {
    Peers peers = run.peers();
    double bytesEach = peers.ratio(Measure.BYTES, pace) / peers.ratio(Measure.ELEMENTS, pace);
    boolean costlier = bytesEach >= SLOW || peers.ratio(Measure.ALLOCATION, pace) >= 2 * SLOW;
    return costlier
        ? Double.NaN
        : pace.perElement((double) pace.steadyMillis()) / peers.median(Measure.COST, pace);
  }
}
