package dev.taillight.server.job;

import com.google.rpc.Code;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.Submission;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Directives;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.WorkerNames;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.job.JobStore;
import dev.taillight.store.job.JobSummary;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/** What the server asks of a job: other log levels, to finish, and to cancel. */
public final class JobControl {
  private final JobStore store;
  private final Jobs jobs;
  private final JobLog log;
  private final Waits directiveWaits;
  private final Waits drainWaits;

  public JobControl(JobStore store, Jobs jobs, JobLog log, ScheduledExecutorService timer) {
    this.store = store;
    this.jobs = jobs;
    this.log = log;
    directiveWaits = new Waits(timer);
    drainWaits = new Waits(timer);
  }

  public CompletableFuture<Directives> directives(String jobId, long seen) {
    return directiveWaits.until(
        jobId,
        () -> store.directives(jobId),
        directives -> directives.version() != seen,
        Protocol.DIRECTIVES_WAIT);
  }

  /** Ends the job for its workers, and answers with those of the named that did not finish. */
  public CompletableFuture<WorkerNames> drain(String jobId, WorkerNames named) throws IOException {
    end(jobId);
    return drainWaits.until(
        jobId,
        () -> unfinished(jobId, named),
        left -> left.workers().isEmpty(),
        Protocol.DRAIN_WAIT);
  }

  /** The levels in force: the last that were set, else those the job started with. */
  public LogLevels levels(JobSnapshot job) throws IOException {
    LogLevels changed = store.directives(job.job().id()).levels();
    return changed != null
        ? changed
        : job.submission().map(Submission::levels).orElse(LogLevels.DEFAULT);
  }

  /** Merges a change into a running job's levels, and returns the result. */
  public LogLevels changeLevels(String jobId, LevelChange change) throws IOException {
    return jobs.read(jobId, job -> changeLevels(job, change));
  }

  /** Has the driver cancel a running job, in the answer to its next report. */
  public synchronized void cancel(JobSummary job) throws IOException {
    JobRef ref = job.job();
    if (!job.state().isActive()) {
      throw new ApiException(
          Code.FAILED_PRECONDITION,
          job.state() == JobState.UNKNOWN
              ? "The driver of job %s no longer reports. If the job still runs, cancel it through its engine."
                  .formatted(ref.id())
              : "Job %s has already ended as %s.".formatted(ref.id(), job.state()));
    }
    Directives current = store.directives(ref.id());
    store.saveDirectives(
        ref.id(), new Directives(current.version(), current.levels(), current.ended(), true));
    log.appendOwn(
        ref,
        ref.id() + "-cancel",
        1,
        List.of(
            LogLine.jobMessage(
                System.currentTimeMillis(),
                Severity.INFO,
                "Cancel request is committed for workflow job: " + ref.id() + ".")));
  }

  public boolean isCancelling(String jobId) throws IOException {
    return store.directives(jobId).cancelling();
  }

  synchronized void end(String jobId) throws IOException {

    Directives current = store.directives(jobId);
    if (!current.ended()) {
      publish(jobId, new Directives(current.version() + 1, current.levels(), true, false));
    }
  }

  void workerFinished(String jobId) {
    drainWaits.changed(jobId);
  }

  private synchronized LogLevels changeLevels(TrackedJob job, LevelChange change)
      throws IOException {
    JobRef ref = job.snapshot().job();
    Directives current = store.directives(ref.id());
    if (current.ended() || !job.summary().state().isActive()) {
      throw new ApiException(
          Code.FAILED_PRECONDITION,
          "Job %s is no longer running, so its log levels cannot change.".formatted(ref.id()));
    }
    if (job.snapshot().submission().isEmpty()) {
      throw new ApiException(
          Code.FAILED_PRECONDITION,
          "The driver of job %s has not reported its log levels yet. Try again shortly."
              .formatted(ref.id()));
    }
    LogLevels before = levels(job.snapshot());
    LogLevels after = change.applyTo(before);
    if (!after.equals(before)) {
      long version = current.version() + 1;
      publish(ref.id(), new Directives(version, after, false, current.cancelling()));
      String text =
          "Log levels changed. The default is %s, and the overrides are %s."
              .formatted(after.defaultLevel(), new TreeMap<>(after.overrides()));
      log.appendOwn(
          ref,
          ref.id() + "-levels",
          version,
          List.of(LogLine.jobMessage(System.currentTimeMillis(), Severity.INFO, text)));
    }
    return after;
  }

  private void publish(String jobId, Directives directives) throws IOException {
    store.saveDirectives(jobId, directives);
    directiveWaits.changed(jobId);
  }

  private WorkerNames unfinished(String jobId, WorkerNames named) throws IOException {
    Set<String> finished = store.finishedWorkers(jobId);
    return new WorkerNames(
        named.workers().stream().filter(name -> !finished.contains(name)).toList());
  }
}
