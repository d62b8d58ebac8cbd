package dev.taillight.spark.driver;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.job.WatchedJob;
import dev.taillight.beam.reach.Reach;
import dev.taillight.model.job.JobState;
import dev.taillight.worker.thread.OwnThreads;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.runners.spark.SparkPipelineResult;

/**
 * A reach into Beam: finishes the watched job when the stock result ends. For a batch job that
 * result waits on a future and then stops the executors, so the future is replaced with one that
 * also waits for their last lines. The user keeps Beam's own result, and may cast it.
 */
final class Completion {
  private static final long POLL_MILLIS = 200;

  private Completion() {}

  static void follow(SparkPipelineResult result, WatchedJob job, JobListener listener) {
    // Stopping a context waits for its listeners, so cancel() returns after the job's last report.
    listener.onApplicationEnd(() -> job.finishIfEnded(result.getState()));
    if (job.settings().streaming()
        || !job.hook("The job's last lines may come late", () -> replaceFuture(result, job))) {
      OwnThreads.start(
          "taillight-completion",
          () -> {
            while (!job.finishIfEnded(result.getState())) {
              LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            }
          });
    }
  }

  private static void replaceFuture(SparkPipelineResult result, WatchedJob job) {
    Reach field = Reach.field(SparkPipelineResult.class, "pipelineExecution");
    Future<?> stock = (Future<?>) requireNonNull(field.get(result));
    FutureTask<Object> finishing =
        new FutureTask<>(() -> finish(stock, result, job), stock) {
          @Override
          public Object get() throws InterruptedException, ExecutionException {
            job.printMessages();
            super.get();
            return stock.get();
          }

          @Override
          public Object get(long timeout, TimeUnit unit)
              throws InterruptedException, ExecutionException, TimeoutException {
            job.printMessages();
            long deadline = System.nanoTime() + unit.toNanos(timeout);
            super.get(timeout, unit);
            return stock.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
          }

          // Whatever goes wrong here, the caller gets the stock future's outcome.
          @Override
          protected void setException(Throwable trouble) {
            set(stock);
          }
        };
    field.set(result, finishing);
    // Like the stock runner's thread, it keeps the JVM up for a program that does not wait.
    Thread thread = OwnThreads.unstarted("taillight-completion", finishing);
    thread.setDaemon(false);
    thread.start();
  }

  private static void finish(Future<?> stock, SparkPipelineResult result, WatchedJob job) {
    Throwable failure = null;
    while (!result.getState().isTerminal()) {
      try {
        stock.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        break;
      } catch (ExecutionException | InterruptedException e) {
        failure = e.getCause();
        break;
      } catch (TimeoutException e) {
        // A cancelled job on a provided context runs on, so the state is looked at again.
      }
    }
    job.hook(
        "The last work items may be missing",
        () -> Contexts.active().ifPresent(ContextInternals::awaitEvents));
    if (!job.finishIfEnded(result.getState())) {
      job.finish(failure == null ? JobState.DONE : JobState.FAILED, failure);
    }
  }
}
