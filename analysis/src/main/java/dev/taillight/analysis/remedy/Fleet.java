package dev.taillight.analysis.remedy;

import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.analysis.straggler.Prospect;
import dev.taillight.model.job.Worker;
import java.util.List;
import java.util.function.Predicate;

/** The job's live workers, and the room that they have. */
record Fleet(Moment moment, Ledger ledger, List<Worker> live) {
  static Fleet of(Moment moment, Ledger ledger) {
    return new Fleet(
        moment,
        ledger,
        moment.job().all(Worker.class).filter(worker -> worker.endTime() == 0).toList());
  }

  /** The slots that take new work, other than one worker's. */
  int slotsBesides(String name) {
    return live.stream()
        .filter(worker -> !worker.name().equals(name) && takesWork(worker.name()))
        .mapToInt(worker -> Math.max(1, worker.slots()))
        .sum();
  }

  /** How many of those have nothing to do, nor a work item waiting for them. */
  long idleSlotsBesides(String name) {
    return slotsBesides(name)
        - running(worker -> !worker.equals(name) && takesWork(worker))
        - pending();
  }

  boolean isIdle(String name) {
    return running(name::equals) == 0;
  }

  /** The turns that the other workers' slots would need for the work items that wait. */
  double wavesWithout(String name) {
    return (double) pending() / Math.max(1, slotsBesides(name));
  }

  /** How long work that is taken from a worker waits for a slot. The engine gives it the next. */
  double millisToSlotBesides(String name) {
    return idleSlotsBesides(name) + pending() > 0
        ? 0
        : moment.runningStages().stream()
            .flatMap(run ->
                run.running().stream()
                    .filter(pace ->
                        !pace.item().worker().equals(name) && takesWork(pace.item().worker()))
                    .map(pace -> run.likelyMillis(pace) - (double) pace.working()))
            .min(Double::compare)
            .orElse(Double.POSITIVE_INFINITY);
  }

  /** How long the same work would take on a healthy worker. */
  static double freshMillis(StageRun run, Prospect prospect) {
    return prospect.peerMillis() * Math.max(1, run.peers().sizeRatio(prospect.pace()));
  }

  private boolean takesWork(String worker) {
    return ledger.drainOf(worker).isEmpty() && !moment.isSilent(worker);
  }

  private int pending() {
    return moment.runningStages().stream().mapToInt(StageRun::pending).sum();
  }

  private long running(Predicate<String> onWorker) {
    return moment.runningStages().stream()
        .flatMap(run -> run.running().stream())
        .filter(pace -> onWorker.test(pace.item().worker()))
        .count();
  }
}
