package dev.taillight.beam.job;

import dev.taillight.beam.graph.PipelineGraph;
import dev.taillight.beam.options.JobOptions;
import dev.taillight.beam.options.OptionValues;
import dev.taillight.beam.options.TaillightOptions;
import dev.taillight.beam.probe.Probes;
import dev.taillight.beam.remedy.JobRemedies;
import dev.taillight.beam.remedy.RemedyEngine;
import dev.taillight.beam.worker.WorkerBootstrap;
import dev.taillight.model.job.BigQueryRead;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.job.Sdk;
import dev.taillight.model.job.Submission;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Credentials;
import dev.taillight.model.wire.Orders;
import dev.taillight.model.wire.Protocol;
import dev.taillight.worker.Agents;
import dev.taillight.worker.Host;
import dev.taillight.worker.JobSettings;
import dev.taillight.worker.WorkerAgent;
import dev.taillight.worker.thread.OwnThreads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.StreamingOptions;
import org.apache.beam.sdk.util.ReleaseInfo;
import org.jspecify.annotations.Nullable;

/** A job as its driver reports it, from submission to its last line. Each runner drives one. */
public final class WatchedJob {
  private static final int LONGEST_QUERY = 64 << 10;

  private final PipelineOptions options;
  private final JobOptions jobOptions;
  private final PipelineGraph graph;
  private final JobSettings settings;
  private final List<String> secrets;
  private final Reporter reporter;
  private final JobRemedies remedies;
  private final Cancellation cancellation;
  private final Probes probes = new Probes();
  private final List<Runnable> ticks = new CopyOnWriteArrayList<>();
  private final List<Runnable> releases = new CopyOnWriteArrayList<>();
  private volatile Runnable atExit = () -> finish(JobState.CANCELLED, null);
  private final Thread shutdownHook =
      OwnThreads.unstarted("taillight-shutdown", () -> atExit.run());

  private volatile String localWorker = "";
  private volatile @Nullable UserMetrics metrics;
  private boolean finished;

  WatchedJob(
      String id,
      PipelineGraph graph,
      PipelineOptions options,
      OptionValues values,
      JobOptions jobOptions,
      Credentials own,
      Engine engine) {
    this.options = options;
    this.jobOptions = jobOptions;
    this.graph = graph;
    JobRef job = new JobRef(id, options.getJobName(), jobOptions.project(), jobOptions.region());
    boolean streaming = graph.isUnbounded() || options.as(StreamingOptions.class).isStreaming();
    this.settings =
        new JobSettings(
            job,
            jobOptions.url(),
            engine.name(),
            engine.ownsWorkers(),
            streaming,
            jobOptions.levels(),
            jobOptions.logMdc(),
            jobOptions.logQuota(),
            jobOptions.hostLogs(),
            graph.table(),
            own.forWorkersOf(job));
    this.secrets = values.secrets();
    this.remedies = new JobRemedies(job.id());
    this.cancellation = new Cancellation(job.id());
    this.reporter = new Reporter(settings, own, secrets, this::take);
  }

  /** What a submitter is told first. */
  public List<String> greeting() {
    String id = settings.job().id();
    return List.of(
        "To access the Taillight console, please navigate to "
            + settings.url()
            + Protocol.jobPage(id),
        "Submitted job: " + id);
  }

  public boolean showsHotKeys() {
    return jobOptions.showsHotKeys();
  }

  public JobSettings settings() {
    return settings;
  }

  /**
   * Has the options that are serialized from now on carry the workers' credentials, and returns
   * what ends that. An engine must have taken the copy that it shows by then.
   */
  public Runnable lendCredentials() {
    if (settings.credentials().equals(Credentials.NONE)) {
      return () -> {};
    }
    options.as(TaillightOptions.class).setTaillightCredentials(settings.credentials());
    return () -> options.as(TaillightOptions.class).setTaillightCredentials(null);
  }

  public List<String> secrets() {
    return secrets;
  }

  public PipelineGraph graph() {
    return graph;
  }

  public Execution execution() {
    return reporter.execution;
  }

  /**
   * Has a batch job's groupings count their keys, and its sources tell their progress. A streaming
   * job's coders and sources are in its saved state.
   *
   * @param mustStayBare the sources that this runner treats by their class
   */
  public void probe(Predicate<BoundedSource<?>> mustStayBare) {
    if (!settings.streaming()) {
      hook(
          "Hot keys are not found",
          () -> probes.installInGroupings(graph, jobOptions.showsHotKeys()));
      hook(
          "The progress of sources is not known",
          () -> probes.installInSources(graph, mustStayBare));
    }
  }

  /** Lets a user cancel the job through the server. */
  public void cancelBy(Cancellation.Action cancel) {
    cancellation.offer(cancel);
  }

  public RemedyPolicy remedyPolicy() {
    return jobOptions.remedies();
  }

  /** Lets the server order remedies for a batch job, within a policy. */
  public void acceptRemedies(RemedyPolicy policy, RemedyEngine engine) {
    if (!settings.streaming()) {
      remedies.offer(policy, engine, reporter.outbox::update);
    } else if (policy.repeatsWork()) {
      warn(
          "This is a streaming job, so no work is backed up or run again. That is for batch jobs.");
    }
  }

  /** Captures what the job's code logs in this JVM, which on a local master is all of it. */
  public Optional<WorkerAgent> workHere(Host host) {
    localWorker = host.workerName();
    hook(
        "Log lines are not captured",
        () -> WorkerBootstrap.start(settings, secrets, host, reporter::warnOfServer));
    return Agents.find(settings.job().id());
  }

  /**
   * Runs a reach into Beam or the engine. If it does not fit, says what is lost and returns false.
   */
  public boolean hook(String loss, Runnable reach) {
    return reporter.shortcomings.hook(loss, reach);
  }

  /** Says once, on the console and in the job's log, what is missing and how to mend it. */
  public void warn(String warning) {
    reporter.shortcomings.warn(warning);
  }

  void inform(String message) {
    reporter.messages.add(System.currentTimeMillis(), Severity.INFO, message);
  }

  /** Runs {@code poll} many times a second while the job lasts. It must not block. */
  public void everyTick(Runnable poll) {
    ticks.add(poll);
  }

  /**
   * Reports the pipeline's own metrics when the job ends.
   *
   * @param live whether the result has them in memory, so that they are also read while it runs
   */
  public void reportMetrics(Supplier<MetricResults> source, boolean live) {
    UserMetrics reader =
        new UserMetrics(
            source,
            graph.finder(),
            reporter.cleaner,
            reporter.outbox::update,
            trouble -> reporter.shortcomings.log(Severity.INFO, trouble));
    metrics = reader;
    if (live) {
      everyTick(reader::poll);
    }
  }

  public void onFinish(Runnable release) {
    releases.add(release);
  }

  /** The submitter is waiting for the job, and so gets its messages on the console. */
  public void printMessages() {
    reporter.printMessagesTo(JobMessages.CONSOLE);
  }

  /** Gives the messages to a submitter that is another process. */
  public void printMessagesTo(Consumer<LogLine> submitter) {
    reporter.printMessagesTo(submitter);
  }

  /** Runs the stock runner's own {@code run}. If that throws, the job has failed. */
  public <T> T handOver(Supplier<T> stockRun) {
    try {
      return Agents.spawningFor(settings.job().id(), stockRun);
    } catch (RuntimeException | Error e) {
      finish(JobState.FAILED, e);
      throw e;
    }
  }

  /** Finishes the job if the stock runner's state is a final one, and says whether it was. */
  public boolean finishIfEnded(PipelineResult.@Nullable State state) {
    Optional<JobState> outcome = WatchedResult.outcomeOf(state);
    outcome.ifPresent(ended -> finish(ended, null));
    return outcome.isPresent();
  }

  /**
   * Collects the workers' last lines and reports the result, the first time it is called. When it
   * returns those are searchable, unless the server is away or takes more than a few seconds.
   */
  public synchronized void finish(JobState outcome, @Nullable Throwable cause) {
    if (finished) {
      return;
    }
    finished = true;
    // An engine that stops with the JVM, as on Ctrl-C, fails its jobs. That is no fault of theirs.
    boolean interrupted = outcome == JobState.FAILED && OwnThreads.isShuttingDown();
    JobState state = interrupted ? JobState.CANCELLED : outcome;
    Throwable failure = interrupted ? null : cause;
    try {
      long now = System.currentTimeMillis();
      remedies.close();
      reporter.execution.end(state, now);
      Optional.ofNullable(metrics).ifPresent(UserMetrics::reportLast);
      reporter.end(state, now, failure, localWorker);
    } finally {
      release(state);
    }
  }

  /**
   * Stops reporting a job that runs on without its driver. It sends no final state, since that
   * would end the workers' logs, so the server comes to call the job UNKNOWN.
   */
  public synchronized void leave(String warning) {
    if (!finished) {
      finished = true;
      warn(warning);
      release(JobState.UNKNOWN);
    }
  }

  /** Says that the job does not end with this JVM. */
  public void leaveAtExit(String warning) {
    atExit = () -> leave(warning);
  }

  private void release(JobState state) {
    try {
      remedies.close();
      reporter.close();
      releases.forEach(release -> hook("A hook stays in place", release));
      probes.remove();
      options.as(TaillightOptions.class).setTaillightJob(null);
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException e) {
      // The JVM is shutting down.
    } finally {
      SubmittedJobs.ended(state);
    }
  }

  void begin(Engine engine, Optional<Sdk> sdk, Map<String, String> shownOptions) {
    sdk.ifPresent(reporter.outbox::update);
    options
        .as(TaillightOptions.class)
        .setTaillightJob(WorkerBootstrap.encode(settings.with(Credentials.NONE)));
    // A worker that has seen this id, in an earlier job, would not ask the registrars again.
    options.setOptionsId(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));

    long now = System.currentTimeMillis();
    reporter.outbox.update(
        new Submission(
            now,
            engine.name(),
            engine.version(),
            ReleaseInfo.getReleaseInfo().getSdkVersion(),
            settings.streaming(),
            graph.steps(),
            shownOptions,
            settings.levels()));
    for (BigQueryRead read : graph.bigQueryReads()) {
      reporter.outbox.update(
          new BigQueryRead(
              read.step(), read.token(), reporter.cleaner.clean(read.query(), LONGEST_QUERY)));
    }
    reporter.changeState(JobState.RUNNING, now, "");
    OwnThreads.quietly(() -> greeting().forEach(System.out::println));
    if (engine.remoteMaster().isPresent() && jobOptions.hasLoopbackUrl()) {
      reporter.warnOfLoopback(engine.remoteMaster().get());
    }
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    SubmittedJobs.began();
    reporter.outbox.start(
        () -> ticks.removeIf(poll -> !hook("Stages are not kept up to date", poll)));
  }

  private void take(Orders orders) {
    remedies.take(orders);
    cancellation.take(orders, this::warn);
  }
}
