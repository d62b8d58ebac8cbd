package dev.taillight.portable.job;

import dev.taillight.beam.job.Submitter;
import dev.taillight.beam.job.WatchedJob;
import dev.taillight.beam.probe.Probes;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.Sdk;
import dev.taillight.portable.harness.FirstStage;
import dev.taillight.portable.harness.HarnessPlugin;
import dev.taillight.portable.harness.Plan;
import dev.taillight.portable.harness.StagedFiles;
import dev.taillight.spark.driver.Contexts;
import dev.taillight.spark.driver.SparkRun;
import dev.taillight.worker.thread.OwnThreads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.runners.fnexecution.provisioning.JobInfo;
import org.apache.beam.runners.jobsubmission.PortablePipelineResult;
import org.apache.beam.runners.spark.SparkCommonPipelineOptions;
import org.apache.beam.runners.spark.SparkPipelineOptions;
import org.apache.beam.runners.spark.SparkPipelineRunner;
import org.apache.beam.runners.spark.coders.SparkRunnerKryoRegistrator;
import org.apache.beam.runners.spark.translation.SparkContextFactory;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.util.concurrent.Uninterruptibles;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * One job on Beam's portable Spark runner. The context is made here, since the runner would stop
 * its own before the harnesses' last lines are in.
 */
public final class PortableRun {

  private static final Duration STOP_WAIT = Duration.ofSeconds(30);

  private final Site site;
  private final SdkOptions options;

  private volatile @Nullable Thread running;
  private volatile boolean cancelled;
  private volatile @Nullable JavaSparkContext started;

  public PortableRun(Site site, SdkOptions options) {
    this.site = site;
    this.options = options;
  }

  /**
   * Returns when the job is done, and {@link #stopContext} must follow. Takes who is to have the
   * job as soon as it is registered.
   */
  public PortablePipelineResult run(
      RunnerApi.Pipeline submitted, JobInfo info, Consumer<WatchedJob> follower) throws Exception {
    SparkPipelineOptions spark = options.forRunner();
    RunnerApi.Pipeline pipeline = OwnEnvironments.in(submitted, options.environment());
    Fusion fusion = new Fusion(pipeline, spark.isStreaming());
    Sdk sdk = OwnEnvironments.sdkOf(pipeline);
    WatchedJob job =
        Submitter.submit(info.jobId(), sdk, fusion.graph(), spark, Contexts.describe(spark));
    follower.accept(job);
    job.cancelBy(this::cancel);

    try {
      FirstStage first =
          fusion.firstOwnStage().map(stage -> new FirstStage(info, stage)).orElse(null);
      JavaSparkContext context =
          HarnessPlugin.during(planOf(job, sdk, fusion), first, () -> newContext(spark));
      started = context;
      StagedFiles.ship(OwnEnvironments.artifactsOf(pipeline), context);
      SparkContextFactory.setProvidedSparkContext(context);
      spark.setUsesProvidedSparkContext(true);
      job.reportMetrics(() -> new SdkMetrics(fusion.pipeline().getComponents()), true);
      PortablePipelineResult result =
          SparkRun.watchToEnd(
              job, spark, context.sc(), () -> unlessCancelled(fusion.pipeline(), info));
      job.finish(JobState.DONE, null);
      return result;
    } catch (Exception | Error e) {
      if (cancelled && started != null) {
        started.cancelAllJobs();
      }
      job.finish(cancelled ? JobState.CANCELLED : JobState.FAILED, cancelled ? null : e);
      if (cancelled) {
        throw new CancellationException();
      }
      throw e;
    }
  }

  /** Spark's stop has waits without a limit, and must not hold up every later job. */
  public void stopContext() {
    JavaSparkContext context = started;
    if (context == null) {
      return;
    }
    SparkContextFactory.clearProvidedSparkContext();
    Thread stopping = OwnThreads.start("taillight-context-stop", context::stop);
    Uninterruptibles.joinUninterruptibly(stopping, STOP_WAIT);
    if (stopping.isAlive()) {
      System.err.println(
          "WARNING: Spark has not stopped %d s after its job's end. If later jobs fail, restart the job service. It waits at %s"
              .formatted(
                  STOP_WAIT.toSeconds(), Stream.of(stopping.getStackTrace()).limit(12).toList()));
    }
  }

  public synchronized void cancel() {
    cancelled = true;
    Thread waiting = running;
    if (waiting != null) {
      waiting.interrupt();
    }
  }

  /** Only the wait for the runner is interrupted, and not the start or the end around it. */
  private PortablePipelineResult unlessCancelled(RunnerApi.Pipeline fused, JobInfo info) {
    synchronized (this) {
      if (cancelled) {
        throw new CancellationException();
      }
      running = Thread.currentThread();
    }
    try {
      return new SparkPipelineRunner(options.forRunner()).run(fused, info);
    } finally {
      synchronized (this) {
        running = null;
        boolean unused = Thread.interrupted();
      }
    }
  }

  private Plan planOf(WatchedJob job, Sdk sdk, Fusion fusion) {

    return new Plan(
        job.settings(),
        job.secrets(),
        sdk.language(),
        new Plan.Python(site.python(), site.modules(), options.levels()),
        Path.of("").toAbsolutePath().toString(),
        new Plan.Keys(
            HexFormat.of().formatHex(Probes.newSalt()),
            job.showsHotKeys(),
            fusion.feeds(),
            fusion.reads()));
  }

  private static JavaSparkContext newContext(SparkPipelineOptions options) {
    SparkCommonPipelineOptions.prepareFilesToStage(options);
    SparkConf conf =
        new SparkConf()
            .setIfMissing("spark.master", options.getSparkMaster())
            .setAppName(options.getAppName())
            .set("spark.kryo.registrator", SparkRunnerKryoRegistrator.class.getName());
    String theirs = conf.get("spark.plugins", "");
    conf.set(
        "spark.plugins", (theirs.isBlank() ? "" : theirs + ",") + HarnessPlugin.class.getName());
    if (options.getFilesToStage() != null) {
      conf.setJars(options.getFilesToStage().toArray(String[]::new));
    }
    return new JavaSparkContext(conf);
  }
}
