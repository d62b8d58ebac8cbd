package dev.taillight.analysis.remedy;

import dev.taillight.analysis.cause.Figures;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Remedy.Action;
import dev.taillight.model.job.WorkItem;
import java.util.Optional;

/** What a job's remedies mean for its stragglers. */
public final class Relief {
  private Relief() {}

  /** Whether a slow worker's work item has gone elsewhere, so that it holds nothing up. */
  public static boolean wasMoved(Ledger ledger, WorkItem item) {
    return stands(ledger.of(item, Action.REDO))
        || (item.state() == ExecutionState.CANCELLED
            && stands(ledger.of(item, Action.BACKUP))
            && (stands(ledger.of(item, Action.DRAIN))
                || stands(ledger.of(item, Action.AVOID_HOST))));
  }

  /**
   * For a work item that still holds up its stage on a slow worker: what was done, and what would
   * have saved the time. It is empty, or begins with a space.
   *
   * @param savingMillis what a fresh attempt after its peers would have gained
   */
  public static String adviceFor(Ledger ledger, WorkItem item, double savingMillis) {
    Optional<Remedy> drain =
        ledger.of(item, Action.DRAIN).or(() -> ledger.of(item, Action.AVOID_HOST));
    if (drain.filter(remedy -> !remedy.stands()).isPresent()) {
      return " It was not remediated. " + drain.get().outcome();
    }
    if (drain.isEmpty()) {
      return "";
    }
    Optional<Remedy> again = ledger.of(item, Action.REDO).or(() -> ledger.of(item, Action.BACKUP));
    String drained = " The worker gets no new work";
    if (again.isPresent()) {
      return !again.get().stands()
          ? drained + ", but this work item is left to finish there. " + again.get().outcome()
          : drained + ", and this work item has a backup.";
    }
    return savingMillis < 1000
        ? drained + "."
        : drained
            + ", but this work item is left to finish there. With --slowWorkerPolicy=RESTART it would run again elsewhere, and end about %s sooner."
                .formatted(Figures.seconds(savingMillis));
  }

  private static boolean stands(Optional<Remedy> remedy) {
    return remedy.filter(Remedy::stands).isPresent();
  }
}
