package dev.taillight.analysis.remedy;

import dev.taillight.analysis.cause.Figures;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Sdk;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The job messages that tell of remedies and backups, Dataflow's own among them. */
public final class RemedyMessages {
  private final Set<String> told = new HashSet<>();
  private long firstHeard = Long.MAX_VALUE;

  /** What to say of a remedy that has been done or refused. */
  public static Optional<LogLine> of(JobSnapshot job, Remedy remedy, long now) {
    boolean done = remedy.state() == Remedy.State.DONE;
    // A backup is told of once its attempt starts.
    if (remedy.state() == Remedy.State.ORDERED
        || (done && remedy.action() == Remedy.Action.BACKUP)) {
      return Optional.empty();
    }
    String text =
        (done ? whenDone(remedy) : whenRefused(remedy)) + " " + Sdk.of(job).spell(remedy.outcome());
    String stage = job.find(WorkItem.class, remedy.workItem()).map(WorkItem::stage).orElse("");
    return Optional.of(
        LogLine.jobMessage(now, done ? Severity.INFO : Severity.WARNING, text.strip())
            .at("", stage, remedy.workItem(), remedy.worker()));
  }

  /** What is new of the backups at a work item's part: that one has started, or who has won. */
  public List<LogLine> ofBackups(JobSnapshot job, WorkItem changed, long now) {
    firstHeard = Math.min(firstHeard, now);
    List<LogLine> lines = new ArrayList<>();
    for (WorkItem attempt : job.attemptsAt(changed)) {
      Backups.startedAs(job, attempt)
          .ifPresent(backup -> {
            // One that began before a restart of the server was told of then.
            boolean isNews =
                attempt.startTime() >= firstHeard
                    || (attempt.equals(changed) && changed.state() == ExecutionState.RUNNING);
            if (isNews && told.add(attempt.id())) {
              lines.add(issued(job, backup, now));
            }
            if (changed.state() == ExecutionState.SUCCEEDED && told.add(attempt.id() + " ended")) {
              lines.add(decided(job, backup, now));
            }
          });
    }
    return lines;
  }

  private static String whenDone(Remedy remedy) {
    String worker = remedy.worker();
    return switch (remedy.action()) {
      case DRAIN ->
          "Slow worker %s detected and automatically remediated: it gets no new work. %s"
              .formatted(worker, remedy.reason());
      case AVOID_HOST ->
          remedy.workItem().isEmpty()
              ? "Worker %s gets no new work. %s".formatted(worker, remedy.reason())
              : "Slow worker %s detected and automatically remediated: it replaced a slow worker on the same host, so that host gets no new work. %s"
                  .formatted(worker, remedy.reason());
      case RESTORE -> "Worker %s gets work again. %s".formatted(worker, remedy.reason());
      case BACKUP -> throw new IllegalArgumentException("A backup is told of as it starts.");
      case REDO ->
          "Work item %s was taken from slow worker %s, to run again elsewhere. %s"
              .formatted(remedy.workItem(), worker, remedy.reason());
      case REPLACE ->
          "Slow worker %s was stopped, for a new one to take its place.".formatted(worker);
    };
  }

  private static String whenRefused(Remedy remedy) {
    String worker = remedy.worker();
    return switch (remedy.action()) {
      case DRAIN, AVOID_HOST ->
          "Slow worker %s detected and not remediated. %s".formatted(worker, remedy.reason());
      case RESTORE -> "Worker %s cannot be given work again.".formatted(worker);
      case REDO ->
          "Work item %s is left to finish on slow worker %s.".formatted(remedy.workItem(), worker);
      case BACKUP -> "Work item %s on %s gets no backup.".formatted(remedy.workItem(), worker);
      case REPLACE -> "Slow worker %s is drained, but not replaced.".formatted(worker);
    };
  }

  private static LogLine issued(JobSnapshot job, Backups.Backup backup, long now) {
    WorkItem original = backup.original();
    String text =
        "Backup issued in step %s. Work item %s on %s runs beside work item %s on %s. %s"
            .formatted(
                stepOf(job, original),
                backup.backup().id(),
                backup.backup().worker(),
                original.id(),
                original.worker(),
                new Ledger(job).of(original, Remedy.Action.BACKUP).map(Remedy::reason).orElse(""));
    return at(job, backup, LogLine.jobMessage(now, Severity.INFO, text.strip()));
  }

  private static LogLine decided(JobSnapshot job, Backups.Backup backup, long now) {
    boolean won = backup.outcome() == Backups.Outcome.WON;
    WorkItem winner = won ? backup.backup() : backup.original();
    WorkItem loser = won ? backup.original() : backup.backup();
    String text =
        "The %s finished first in step %s: work item %s on %s, in %s. The %s had worked for %s."
            .formatted(
                won ? "backup" : "original",
                stepOf(job, backup.original()),
                winner.id(),
                winner.worker(),
                Figures.seconds((double) winner.elapsed(now)),
                won ? "original" : "backup",
                Figures.seconds((double) loser.elapsed(winner.endTime())));
    return at(job, backup, LogLine.jobMessage(now, Severity.INFO, text));
  }

  private static LogLine at(JobSnapshot job, Backups.Backup backup, LogLine line) {
    WorkItem item = backup.backup();
    return line.at(stepOf(job, backup.original()), item.stage(), item.id(), item.worker());
  }

  private static String stepOf(JobSnapshot job, WorkItem item) {
    return job.find(Progress.class, item.id())
        .map(Progress::step)
        .filter(step -> !step.isEmpty())
        .or(() ->
            job.find(Stage.class, item.stage())
                .flatMap(stage -> stage.steps().stream().findFirst()))
        .orElse(item.stage());
  }
}
