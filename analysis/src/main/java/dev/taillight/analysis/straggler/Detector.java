package dev.taillight.analysis.straggler;

import dev.taillight.analysis.cause.StuckElementCause;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.remedy.Ledger;
import dev.taillight.analysis.remedy.Relief;
import dev.taillight.analysis.remedy.Remedies;
import dev.taillight.analysis.remedy.RemedyMessages;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Stall;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.WorkerHealth;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.wire.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Follows one job's reports, and says when there is something to find. It keeps only which stages
 * have changed and when each worker was heard, so the same reports always give the same findings.
 */
public final class Detector {
  /** A busy driver reports five times a second, and workers only once. */
  private static final long PAUSE_MILLIS = 400;

  private final Silences silences = new Silences();
  private final Set<String> changedStages = new LinkedHashSet<>();
  private final Map<String, Long> lengthyPeriods = new HashMap<>();
  private final RemedyMessages remedyMessages = new RemedyMessages();
  private long lastLook;

  /**
   * New remedies and new or changed stragglers, for the caller to apply to the snapshot, and lines
   * for it to log.
   */
  public record Findings(List<JobUpdate> updates, List<LogLine> lines) {}

  /**
   * Takes a report whose updates are already in the snapshot.
   *
   * @param now the driver's clock, as last heard
   * @param arrival when the report came, in milliseconds on any one monotonic clock
   */
  public Findings take(JobSnapshot job, Report report, long now, long arrival) {
    List<LogLine> lines = new ArrayList<>();
    for (JobUpdate update : report.updates()) {
      note(job, update, arrival);
      switch (update) {
        case Progress progress -> lengthyCall(job, progress, now).ifPresent(lines::add);
        case Remedy remedy -> RemedyMessages.of(job, remedy, now).ifPresent(lines::add);
        case WorkItem item -> lines.addAll(remedyMessages.ofBackups(job, item, now));
        default -> {}
      }
    }
    if (report.fromDriver()) {
      silences.heardDriver(arrival);
    }
    // Workers' final counts come after the driver has fallen quiet, and can still name a cause.
    boolean ended = job.status().filter(status -> !status.state().isActive()).isPresent();
    if (!ended && (!report.fromDriver() || Math.abs(now - lastLook) < PAUSE_MILLIS)) {
      return new Findings(List.of(), lines);
    }
    lastLook = now;
    job.all(Stage.class)
        .filter(stage -> stage.state() == ExecutionState.RUNNING)
        .forEach(stage -> changedStages.add(stage.id()));
    Moment moment = new Moment(job, now, silences.at(arrival));
    Ledger remedies = Remedies.decide(moment);
    List<JobUpdate> found = new ArrayList<>(remedies.added());
    remedies.added().forEach(remedy -> RemedyMessages.of(job, remedy, now).ifPresent(lines::add));
    for (Straggler straggler : Stragglers.find(moment, changedStages, remedies)) {
      boolean moved =
          job.find(WorkItem.class, straggler.workItem())
              .filter(item -> Relief.wasMoved(remedies, item))
              .isPresent();
      found.add(straggler);
      lines.addAll(Announcements.of(job, straggler, moved, now));
    }
    changedStages.clear();
    return new Findings(found, lines);
  }

  private void note(JobSnapshot job, JobUpdate update, long arrival) {
    switch (update) {
      case WorkerHealth health -> silences.heardWorker(health.worker(), arrival);
      case WorkItem item -> changedStages.add(item.stage());
      case Progress progress ->
          job.find(WorkItem.class, progress.workItem())
              .ifPresent(item -> changedStages.add(item.stage()));
      case Stage stage -> changedStages.add(stage.id());
      // A late count can name a cause.
      case KeyCounts _ ->
          job.stragglers()
              .filter(straggler -> straggler.cause() == Straggler.Cause.UNDETERMINED)
              .forEach(straggler -> changedStages.add(straggler.stage()));
      // The job's end settles what each straggler cost.
      case JobStatus _ ->
          job.stragglers().forEach(straggler -> changedStages.add(straggler.stage()));
      default -> {}
    }
  }

  /** Dataflow warns of any call each five minutes, whether or not it makes a straggler. */
  private Optional<LogLine> lengthyCall(JobSnapshot job, Progress progress, long now) {
    Stall stall = progress.stall();
    long periods =
        stall == null || !stall.ongoing() || stall.emitting()
            ? 0
            : stall.millis() / StuckElementCause.LENGTHY_MILLIS;
    if (stall == null || periods == 0) {
      lengthyPeriods.remove(progress.workItem());
      return Optional.empty();
    }
    return Objects.equals(lengthyPeriods.put(progress.workItem(), periods), periods)
        ? Optional.empty()
        : job.find(WorkItem.class, progress.workItem())
            .map(item ->
                Announcements.lengthy(stall, now)
                    .at(stall.step(), item.stage(), item.id(), item.worker()));
  }
}
