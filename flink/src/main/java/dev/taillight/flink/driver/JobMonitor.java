package dev.taillight.flink.driver;

import dev.taillight.beam.job.WatchedJob;
import dev.taillight.model.job.JobState;
import dev.taillight.worker.log.Failures;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Looks at a Flink job on a thread of its own until the job has ended. Flink sends a client no
 * events.
 */
final class JobMonitor {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long HURRIED_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int FAILURES_BEFORE_WARNING = 3;

  /** A cluster answers from a cache, which by default is up to 3 s old. */
  private static final Duration LAST_LOOK_WAIT = Duration.ofSeconds(6);

  private final WatchedJob job;
  private final JobManagerApi api;
  private final JobTracker tracker;
  private final Thread thread = OwnThreads.unstarted("taillight-flink", this::run);
  private final CompletableFuture<JobState> end = new CompletableFuture<>();
  private final AtomicBoolean warned = new AtomicBoolean();
  private volatile boolean hurried;
  private volatile boolean closed;

  JobMonitor(WatchedJob job, Master master, JobManagerApi api, String flinkJobId) {
    this.job = job;
    this.api = api;
    this.tracker = new JobTracker(job, master, api, flinkJobId);
  }

  void start() {
    thread.start();
  }

  /** Runs {@code action} once the job has ended and all of it has been reported. */
  void onEnd(Consumer<JobState> action) {
    Future<?> unused = end.thenAccept(action);
  }

  /** The job is known to have ended. Waits a few seconds at most until that has been seen. */
  void awaitLastLook() {
    hurried = true;
    LockSupport.unpark(thread);
    if (closed || OwnThreads.isShuttingDown()) {
      return;
    }
    try {
      end.get(LAST_LOOK_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      warn("it did not show the job's end in time");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void close() {
    closed = true;
    if (!end.isDone()) {
      thread.interrupt();
    }
    api.close();
  }

  private void run() {
    int failures = 0;
    // On Ctrl-C a cluster of our own dies too, which is no news about the job.
    while (!closed && !end.isDone() && !OwnThreads.isShuttingDown()) {
      try {
        tracker.look().ifPresent(end::complete);
        failures = 0;
      } catch (IOException | RuntimeException | LinkageError e) {
        if (++failures == FAILURES_BEFORE_WARNING) {
          warn(Failures.rootCauseOf(e).lines().findFirst().orElse(""));
        }
      }
      LockSupport.parkNanos(hurried ? HURRIED_POLL_NANOS : POLL_NANOS);
    }
  }

  private void warn(String why) {
    if (!closed && warned.compareAndSet(false, true)) {
      job.warn(
          "Stages, work items and workers may be missing or out of date: the driver cannot follow the job through Flink's REST API (%s). Logs are not affected. Check that the driver can reach the job manager."
              .formatted(why));
    }
  }
}
