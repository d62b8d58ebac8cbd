package dev.taillight.analysis.remedy;

import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.WorkItem;
import java.util.List;
import java.util.Optional;

/**
 * Attempts that ran beside an earlier one at the same part. They are read from the work items, so
 * those that an engine's own speculation starts are among them.
 */
public final class Backups {
  /** An engine may tell of an attempt's end a moment after it has started the next. */
  private static final long OVERLAP_MILLIS = 200;

  public enum Outcome {
    RUNNING,
    WON,
    LOST,
    FAILED
  }

  public record Backup(WorkItem original, WorkItem backup) {
    public Outcome outcome() {
      if (backup.state() == ExecutionState.SUCCEEDED) {
        return Outcome.WON;
      }
      if (original.state() == ExecutionState.SUCCEEDED) {
        return Outcome.LOST;
      }
      return backup.state() == ExecutionState.RUNNING ? Outcome.RUNNING : Outcome.FAILED;
    }
  }

  private Backups() {}

  public static List<Backup> of(JobSnapshot job) {
    return job.all(WorkItem.class).flatMap(item -> startedAs(job, item).stream()).toList();
  }

  /**
   * The backup that this work item is, if it is one. A stage that is run again counts its attempts
   * anew.
   */
  static Optional<Backup> startedAs(JobSnapshot job, WorkItem item) {
    return item.attempt() == 0
        ? Optional.empty()
        : job.attemptsAt(item).stream()
            .filter(other ->
                other.attempt() < item.attempt()
                    && other.startTime() <= item.startTime()
                    && (other.state() == ExecutionState.RUNNING
                        || other.endTime() > item.startTime() + OVERLAP_MILLIS))
            .findFirst()
            .map(original -> new Backup(original, item));
  }

  /** Whether another attempt at the same part runs, or has succeeded. */
  static boolean hasTwin(StageRun run, WorkItem item) {
    return run.moment().job().attemptsAt(item).stream()
        .anyMatch(other ->
            !other.id().equals(item.id())
                && (other.state() == ExecutionState.RUNNING
                    || other.state() == ExecutionState.SUCCEEDED));
  }
}
