package dev.taillight.beam.direct;

import dev.taillight.beam.job.Engine;
import dev.taillight.beam.job.Submitter;
import dev.taillight.beam.job.WatchedJob;
import dev.taillight.beam.job.WatchedResult;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.Worker;
import dev.taillight.worker.Host;
import dev.taillight.worker.WorkerAgent;
import dev.taillight.worker.thread.OwnThreads;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.ReleaseInfo;

/** One run on the Direct runner, where the submitting JVM is the only worker. */
public final class DirectRun {
  static final String WORKER = "local";

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private DirectRun() {}

  public static PipelineResult run(Pipeline pipeline, PipelineOptions options) {
    DirectRunner runner = DirectRunner.fromOptions(options);
    Optional<WatchedJob> job =
        Submitter.submit(
            pipeline,
            options,
            () ->
                new Engine(
                    "direct",
                    ReleaseInfo.getReleaseInfo().getSdkVersion(),
                    false,
                    Optional.empty()));
    return job.isPresent()
        ? watch(runner, pipeline, options.as(DirectOptions.class), job.get())
        : runner.run(pipeline);
  }

  private static PipelineResult watch(
      DirectRunner runner, Pipeline pipeline, DirectOptions options, WatchedJob job) {
    job.execution()
        .workerStarted(
            Worker.started(
                WORKER, "localhost", options.getTargetParallelism(), System.currentTimeMillis()));
    if (job.remedyPolicy().repeatsWork()) {
      job.warn("The Direct runner has one worker, so no work is backed up or run again.");
    }
    DirectStages stages = new DirectStages(job, job.workHere(new ThisJvm()));
    DirectBundles bundles = new DirectBundles();
    String loss = "Stages and work items are not reported";

    // The runner must return, to be hooked, before the job is over.
    boolean blocks = options.isBlockOnRun();
    options.setBlockOnRun(false);
    PipelineResult stock;
    try {
      boolean held = job.hook(loss, () -> bundles.holdBack(runner));
      stock = job.handOver(() -> runner.run(pipeline));
      if (held && job.hook(loss, () -> bundles.intercept(stock, stages))) {
        job.everyTick(() -> stages.report(bundles.doneTransforms()));
      }
    } finally {
      options.setBlockOnRun(blocks);
      bundles.release();
    }

    job.reportMetrics(stock::metrics, true);
    Consumer<JobState> ended =
        state -> {
          stages.report(Map.of());
          job.finish(state, state == JobState.FAILED ? stages.firstFailure() : null);
        };
    WatchedResult result =
        new WatchedResult(stock, job, ended, failure -> job.finish(JobState.FAILED, failure));
    job.cancelBy(result::cancel);
    if (blocks) {
      result.waitUntilFinish();
      return stock;
    }
    // Nobody may ask for the result. This thread also keeps the JVM up until the end is reported.
    Thread watcher =
        OwnThreads.unstarted(
            "taillight-direct",
            () -> {
              while (!result.getState().isTerminal()) {
                LockSupport.parkNanos(POLL_NANOS);
              }
            });
    watcher.setDaemon(false);
    watcher.start();
    return result;
  }

  /**
   * The runner's threads, and those that they start, are the job's. The submitter's others are not.
   */
  private static final class ThisJvm implements Host {
    @Override
    public String workerName() {
      return WORKER;
    }

    @Override
    public boolean claimsThread(WorkerAgent agent) {
      return agent.spawnedThread();
    }
  }
}
