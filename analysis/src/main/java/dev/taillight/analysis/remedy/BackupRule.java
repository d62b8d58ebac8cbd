package dev.taillight.analysis.remedy;

import dev.taillight.analysis.cause.Diagnosis;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.analysis.straggler.Prospect;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Remedy.Action;
import dev.taillight.model.job.RemedyPolicy.Speculation;
import dev.taillight.model.job.Straggler.Cause;
import dev.taillight.model.job.WorkItem;

/**
 * Backs up a work item whose time left is more than a fresh attempt's by the policy's factor,
 * unless its data would make the copy as slow.
 */
final class BackupRule {
  /** Healthy work items' forecasts differ by less. */
  private static final double GAIN_MILLIS = 3000;

  /** The part of all work that backups may add. The first is always allowed. */
  private static final double BUDGET = 0.1;

  private final Fleet fleet;
  private final Speculation speculation;
  private int ordered;
  private double orderedMillis;

  BackupRule(Fleet fleet, Speculation speculation) {
    this.fleet = fleet;
    this.speculation = speculation;
  }

  void consider(StageRun run, Prospect prospect, boolean lags) {
    Moment moment = fleet.moment();
    Ledger ledger = fleet.ledger();
    WorkItem item = prospect.pace().item();
    // A cold JVM gathers speed, so its forecast is too long.
    boolean believed =
        lags || (prospect.known() && prospect.watched() && !moment.isFirstOnWorker(item));
    if (speculation == Speculation.OFF || !believed) {
      return;
    }
    double fresh = Fleet.freshMillis(run, prospect);
    // One that lags and tells no end is expected to take as long again.
    double left =
        lags && !prospect.forecast()
            ? Math.max(prospect.leftMillis(), (double) prospect.pace().working())
            : prospect.leftMillis();
    if (left < Math.max(speculation.factor() * fresh, fresh + GAIN_MILLIS)
        || ledger.of(item, Action.BACKUP).isPresent()
        || ledger.of(item, Action.REDO).isPresent()
        || Backups.hasTwin(run, item)
        || fleet.idleSlotsBesides(item.worker()) <= ordered) {
      return;
    }
    Cause cause = Diagnosis.of(run, prospect.pace()).getFirst().cause();
    if (cause != Cause.HOT_KEY && cause != Cause.UNEVEN_INPUT && isAffordable(fresh)) {
      ledger.add(Orders.repeat(Action.BACKUP, moment, prospect, left, fresh));
      ordered++;
      orderedMillis += fresh;
    }
  }

  private boolean isAffordable(double fresh) {
    Moment moment = fleet.moment();
    if (fleet.ledger().all().noneMatch(BackupRule::stands)) {
      return true;
    }
    double spent =
        Backups.of(moment.job()).stream()
            .mapToDouble(backup ->
                backup.outcome() == Backups.Outcome.RUNNING
                    ? Math.max(fresh, (double) backup.backup().elapsed(moment.now()))
                    : (double) backup.backup().elapsed(moment.now()))
            .sum();
    double all =
        (double)
            moment.job().all(WorkItem.class).mapToLong(item -> item.elapsed(moment.now())).sum();
    return spent + orderedMillis + fresh <= BUDGET * (all - spent);
  }

  private static boolean stands(Remedy remedy) {
    return remedy.action() == Action.BACKUP && remedy.stands();
  }
}
