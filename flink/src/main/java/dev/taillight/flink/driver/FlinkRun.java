package dev.taillight.flink.driver;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.job.WatchedJob;
import dev.taillight.beam.job.WatchedResult;
import dev.taillight.beam.options.OptionValues;
import dev.taillight.flink.task.FlinkHost;
import dev.taillight.model.job.JobState;
import dev.taillight.worker.Agents;
import dev.taillight.worker.log.Failures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunnerResult;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.FileBasedSource;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Puts Taillight's hooks in place around one call of the stock runner, and reports how the job
 * ends.
 */
public final class FlinkRun {
  private static final String NO_EVENTS = "Stages and work items are not reported";
  private static final String UNSEEN =
      " Its workers go on sending their logs, but its stages are no longer followed and its state"
          + " will become UNKNOWN.";
  private static final String DETACHED =
      "The job is detached." + UNSEEN + " To follow it to its end, submit it attached.";

  private final WatchedJob job;
  private final Master master;
  private volatile @Nullable JobClient client;
  private volatile @Nullable JobMonitor monitor;

  public FlinkRun(WatchedJob job, Master master) {
    this.job = job;
    this.master = master;
  }

  public PipelineResult watch(Pipeline pipeline, Function<Pipeline, PipelineResult> stockRun) {
    if (master == Master.LOCAL) {
      FlinkHost host = FlinkHost.inDriver(job.settings());
      job.onFinish(host::forget);
      job.workHere(host);
    }
    // Beam holds a file source's splits to this size, and knows one by its class.
    job.probe(source ->
        source instanceof FileBasedSource
            && pipeline.getOptions().as(FlinkPipelineOptions.class).getFileInputSplitMaxSizeMB()
                > 0);
    FlinkRemedies.offer(job, master);
    CompletableFuture<Void> finished = new CompletableFuture<>();
    job.onFinish(() -> finished.complete(null));
    Pipeline observed =
        new ObservedPipeline(
            pipeline,
            visitor -> {
              job.hook(
                  NO_EVENTS,
                  () ->
                      Environments.of(visitor)
                          .ifPresent(environment ->
                              Submissions.follow(environment, finished, this::submitted)));
              job.hook(
                  "Flink's UI may show secret options",
                  () ->
                      Environments.of(visitor)
                          .ifPresent(environment ->
                              Environments.show(
                                  environment, new OptionValues(pipeline.getOptions()).shown())));
              // Beam has copied the options for Flink's UI before it translates, and not within a
              // visit.
              return job.lendCredentials();
            });
    // An attached run waits for the job before it returns.
    job.printMessages();
    // The cluster's own threads, which a local master starts from here, are not the job's.
    PipelineResult result =
        job.handOver(() -> Agents.spawningFor("", () -> run(() -> stockRun.apply(observed))));
    return result instanceof FlinkRunnerResult ? result : followDetached(result);
  }

  private PipelineResult run(Supplier<PipelineResult> stockRun) {
    try {
      PipelineResult result = stockRun.get();
      job.reportMetrics(result::metrics, false);
      if (result instanceof FlinkRunnerResult) {
        finish(JobState.DONE, null);
      }
      return result;
    } catch (RuntimeException e) {
      failed(e);
      throw e;
    }
  }

  private void submitted(Submissions.Submitted submission) {
    client = submission.client();
    job.cancelBy(() -> submission.client().cancel().join());
    if (master == Master.CONTEXT && !submission.attached()) {
      job.leave(DETACHED);
      return;
    }
    if (!master.endsWithDriver()) {
      job.leaveAtExit(
          "The program is exiting, and the job runs on in the cluster."
              + UNSEEN
              + " Cancel it through Flink if it is to stop.");
    }
    job.hook(
        NO_EVENTS,
        () -> {
          JobMonitor started =
              new JobMonitor(
                  job,
                  master,
                  submission.api().get(),
                  submission.client().getJobID().toHexString());
          monitor = started;
          job.onFinish(started::close);
          started.start();
        });
  }

  private PipelineResult followDetached(PipelineResult result) {
    JobMonitor following = monitor;
    if (following == null || master == Master.CONTEXT) {
      job.leave(DETACHED);
      return result;
    }
    following.onEnd(this::ended);
    // A wait that throws has lost sight of the cluster, which says nothing of the job.
    return new WatchedResult(result, job, this::ended, lost -> {});
  }

  private void ended(JobState state) {
    finish(state, state == JobState.FAILED ? failureOf(requireNonNull(client)) : null);
  }

  private void failed(RuntimeException failure) {
    if (ExceptionUtils.findThrowable(failure, JobCancellationException.class).isPresent()) {
      finish(JobState.CANCELLED, null);
    } else if (client == null
        || master.endsWithDriver()
        || ExceptionUtils.findThrowable(failure, JobExecutionException.class).isPresent()) {
      finish(JobState.FAILED, failure);
    } else {
      job.leave(
          "The driver lost sight of the job (%s), which may still run in the cluster."
                  .formatted(Failures.rootCauseOf(failure))
              + UNSEEN);
    }
  }

  private void finish(JobState state, @Nullable Throwable cause) {
    JobMonitor following = monitor;
    if (following != null) {
      following.awaitLastLook();
    }
    job.finish(state, cause);
  }

  private static @Nullable Throwable failureOf(JobClient client) {
    try {
      return client
          .getJobExecutionResult()
          .orTimeout(10, TimeUnit.SECONDS)
          .handle((result, failure) -> failure)
          .join();
    } catch (IllegalStateException e) {
      // A local cluster is gone once another thread has finished the job.
      return null;
    }
  }
}
