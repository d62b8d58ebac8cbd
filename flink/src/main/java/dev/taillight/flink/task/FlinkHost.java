package dev.taillight.flink.task;

import dev.taillight.beam.worker.HostProvider;
import dev.taillight.beam.worker.WorkerBootstrap;
import dev.taillight.worker.Agents;
import dev.taillight.worker.Host;
import dev.taillight.worker.JobSettings;
import dev.taillight.worker.WorkerAgent;
import dev.taillight.worker.meter.WorkMeter;
import dev.taillight.worker.step.StepFinder;
import dev.taillight.worker.thread.OwnThreads;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.flink.util.FlinkUserCodeClassLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** A Flink task manager as one job's worker, and the names that it and the driver both use. */
public final class FlinkHost implements Host {
  public static final String ENGINE = "flink";
  public static final String LOCAL_WORKER = "local";

  /** Flink sets it on any thread while that works for a job. */
  private static final String JOB_IN_MDC = "flink-job-id";

  private static final int STAGE_DIGITS = 8;

  /**
   * By Taillight's job id. There are several where Taillight is on the cluster's own class path.
   */
  private static final Map<String, FlinkHost> HOSTS = new ConcurrentHashMap<>();

  /** Takes in a DataSet task's input for its sorter. The task's thread starts it. */
  private static final String READING_THREAD = "SortMerger Reading Thread";

  // Held weakly, or a long-lived thread that a task started would pin the job's classes.
  private static final InheritableThreadLocal<@Nullable WeakReference<WorkMeter>> STARTED_BY =
      new InheritableThreadLocal<>();

  private final JobSettings settings;
  private final String worker;
  private final VertexSteps steps;
  private final Map<String, WorkMeter> runningItems = new ConcurrentHashMap<>();
  private final AtomicBoolean employed = new AtomicBoolean();
  private volatile @Nullable String flinkJobId;
  private volatile @Nullable OtherThreads otherThreads;

  /** Finds out whether a JVM is a task manager, which only a task's thread can show. */
  public static final class Provider implements HostProvider {
    @Override
    public Optional<Host> here(JobSettings settings) {
      return settings.engine().equals(ENGINE)
          ? RunningTask.current().flatMap(task -> hostOf(settings, task))
          : Optional.empty();
    }

    @Override
    public void optionsRead(PipelineOptions options) {
      RunningTask.current().ifPresent(task -> TaskStart.enter(task, options));
    }
  }

  private FlinkHost(JobSettings settings, String worker) {
    this.settings = settings;
    this.worker = worker;
    this.steps = new VertexSteps(settings.steps());
  }

  /** The worker of a local master. */
  public static FlinkHost inDriver(JobSettings settings) {
    return HOSTS.computeIfAbsent(settings.job().id(), id -> new FlinkHost(settings, LOCAL_WORKER));
  }

  public static String stageOf(String vertexId) {
    return "S" + vertexId.substring(0, STAGE_DIGITS);
  }

  public static String workItemOf(String vertexId, int index, int attempt) {
    return stageOf(vertexId) + "-" + index + "-" + attempt;
  }

  static boolean watches(RunningTask task) {
    return HOSTS.values().stream().anyMatch(host -> task.jobId().equals(host.flinkJobId));
  }

  public void forget() {
    HOSTS.remove(settings.job().id(), this);
  }

  @Override
  public String workerName() {
    return worker;
  }

  @Override
  public boolean pushesOutput() {
    return true;
  }

  @Override
  public boolean outlivesJobClasses() {
    return true;
  }

  @Override
  public @Nullable WorkMeter meterFedByThread() {
    WeakReference<WorkMeter> meter =
        Thread.currentThread().getName().equals(READING_THREAD) ? STARTED_BY.get() : null;
    return meter == null ? null : meter.get();
  }

  @Override
  public boolean claimsThread(WorkerAgent agent) {
    OtherThreads others = otherThreads;
    if (others == null) {
      return false;
    }
    RunningTask task = RunningTask.current().orElse(null);
    if (task == null) {
      String job = MDC.get(JOB_IN_MDC);
      return job != null ? job.equals(flinkJobId) : others.worksFor(agent);
    }
    if (!task.jobId().equals(flinkJobId)) {
      return false;
    }
    begin(agent, task);
    return true;
  }

  private static synchronized Optional<Host> hostOf(JobSettings settings, RunningTask task) {
    FlinkHost host = HOSTS.get(settings.job().id());
    if (host != null && task.jobId().equals(host.flinkJobId)) {
      return Optional.of(host);
    }
    // Saved state may hold the options of the job that wrote it.
    if (watches(task) || (host != null && host.flinkJobId != null)) {
      return Optional.empty();
    }
    if (host == null) {
      // The console handler is made on first use and keeps the System.err of that moment. If that
      // were the job's, it would keep the job's classes for ever.
      Logger.getLogger("").getHandlers();
      host = new FlinkHost(settings, task.taskManagerId());
      // On the cluster's own class path the agent outlasts a job's slots, and the server ends it.
      if (FlinkHost.class.getClassLoader() instanceof FlinkUserCodeClassLoader) {
        task.beforeClassesClose(host::release);
      }
      HOSTS.put(settings.job().id(), host);
    }
    host.flinkJobId = task.jobId();
    host.otherThreads = new OtherThreads(task.jars());
    return Optional.of(host);
  }

  private void begin(WorkerAgent agent, RunningTask task) {
    String item = workItemOf(task.vertexId(), task.index(), task.attempt());
    WorkMeter known = runningItems.get(item);
    if (known != null) {
      agent.bind(known);
      return;
    }
    WorkMeter meter = agent.begin(stageOf(task.vertexId()), item);
    runningItems.put(item, meter);
    STARTED_BY.set(new WeakReference<>(meter));
    if (employed.compareAndSet(false, true)) {
      agent.onClose(this::forget);
    }
    task.onEnd(() -> {
      task.unloggedFailure().ifPresent(failure -> logFailure(agent, meter, failure));
      meter.end();
      runningItems.remove(item);
    });
    WorkerBootstrap.guarded(() -> meter.readFrom(task.gauges(steps)));
  }

  private void logFailure(WorkerAgent agent, WorkMeter meter, Throwable failure) {
    String step = new StepFinder(settings.steps()).ofFailure(failure);
    if (!step.isEmpty()) {
      agent.log().failure(step, meter, failure);
    }
  }

  /**
   * The job has no slot here any more: it has ended, or may come back with new classes. Flink
   * closes its classes next, so this must wait. It does the work on a thread that ends, since
   * caches stick to threads.
   */
  private void release() {
    String id = settings.job().id();
    Thread closer =
        OwnThreads.start("taillight-release", () -> Agents.find(id).ifPresent(WorkerAgent::close));
    try {
      closer.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
