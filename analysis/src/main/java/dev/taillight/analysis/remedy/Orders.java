package dev.taillight.analysis.remedy;

import dev.taillight.analysis.cause.Figures;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.straggler.Prospect;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.WorkItem;

/** Makes remedies that are yet to be carried out. */
final class Orders {
  private Orders() {}

  static Remedy of(
      Remedy.Action action,
      Moment moment,
      String worker,
      String workItem,
      double slowness,
      String reason) {
    return new Remedy(
        action,
        worker,
        workItem,
        moment.now(),
        Math.rint(slowness * 10) / 10,
        reason,
        Remedy.State.ORDERED,
        "");
  }

  /** An order to run a work item again, which would take {@code freshMillis} from now. */
  static Remedy repeat(
      Remedy.Action action,
      Moment moment,
      Prospect prospect,
      double leftMillis,
      double freshMillis) {
    WorkItem item = prospect.pace().item();
    return of(
        action,
        moment,
        item.worker(),
        item.id(),
        prospect.expectedMillis() / Math.max(1, prospect.peerMillis()),
        "It had about %s left, and a fresh attempt needs about %s."
            .formatted(Figures.seconds(leftMillis), Figures.seconds(freshMillis)));
  }
}
