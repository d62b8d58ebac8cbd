package dev.taillight.spark.driver;

import dev.taillight.beam.job.Execution;
import dev.taillight.beam.job.WatchedJob;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.wire.Protocol;
import dev.taillight.spark.executor.SparkHost;
import dev.taillight.spark.remedy.SparkRemedies;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.TaskKilled;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.status.api.v1.ExecutorSummary;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.JavaConverters;

/** Puts Spark's events in the model's terms. Spark calls it on one thread. */
final class JobListener extends SparkFirehoseListener {
  private static final Pattern RELEASED = Pattern.compile("(?i)killed by driver|decommission");

  private final WatchedJob job;
  private final Execution execution;
  private final StageSteps stageSteps;
  private final SparkRemedies remedies;
  private final Recomputations recomputations = new Recomputations();
  private final Map<Integer, Stage> stages = new HashMap<>();

  private volatile Runnable applicationEnded = () -> {};

  JobListener(WatchedJob job, SparkRemedies remedies) {
    this.remedies = remedies;
    this.job = job;
    this.execution = job.execution();
    this.stageSteps = new StageSteps(job.graph());
  }

  /** Listens to a context that is already running, until the job ends. */
  void join(SparkContext context) {
    context.addSparkListener(this);
    job.onFinish(() -> ContextInternals.removeListener(context, this));
    long now = System.currentTimeMillis();
    for (ExecutorSummary executor : ContextInternals.executorsOf(context)) {
      execution.workerStarted(
          Worker.started(
              SparkHost.workerOf(executor.id()),
              Protocol.hostOf(executor.hostPort()),
              executor.totalCores(),
              now));
    }
  }

  void onApplicationEnd(Runnable action) {
    applicationEnded = action;
  }

  @Override
  public void onEvent(SparkListenerEvent event) {
    if (!job.settings().streaming()) {
      job.hook("Remedies may be refused", () -> remedies.onEvent(event));
    }
    if (event instanceof SparkListenerJobStart start && isOurs(start.properties())) {
      recomputations.planned(JavaConverters.seqAsJavaList(start.stageInfos()));
    } else if (event instanceof SparkListenerStageSubmitted submitted
        && isOurs(submitted.properties())) {
      stageSubmitted(submitted);
    } else if (event instanceof SparkListenerStageCompleted completed) {
      stageCompleted(completed.stageInfo());
    } else if (event instanceof SparkListenerTaskStart start
        && stages.containsKey(start.stageId())) {
      taskStarted(start);
    } else if (event instanceof SparkListenerTaskEnd end && stages.containsKey(end.stageId())) {
      taskEnded(end);
    } else if (event instanceof SparkListenerExecutorAdded added) {
      execution.workerStarted(
          Worker.started(
              SparkHost.workerOf(added.executorId()),
              added.executorInfo().executorHost(),
              added.executorInfo().totalCores(),
              added.time()));
      noteScaling(added.time(), true);
    } else if (event instanceof SparkListenerExecutorRemoved removed) {
      executorRemoved(removed);
    } else if (event instanceof SparkListenerApplicationEnd) {
      applicationEnded.run();
    }
  }

  private void executorRemoved(SparkListenerExecutorRemoved removed) {
    String reason = String.valueOf(removed.reason());
    boolean died = SparkRemedies.diedDrained(reason);
    boolean released = !died && RELEASED.matcher(reason).find();
    execution.workerStopped(
        SparkHost.workerOf(removed.executorId()),
        removed.time(),
        died ? "It was drained, so Spark does not say why." : reason,
        released);
    if (released) {
      noteScaling(removed.time(), false);
    }
  }

  private void noteScaling(long time, boolean raised) {
    if (Contexts.active()
        .filter(context -> context.getConf().getBoolean("spark.dynamicAllocation.enabled", false))
        .isPresent()) {
      execution.scaled(time, raised);
    }
  }

  // A streaming job has new stages in every batch, without end.
  private boolean isOurs(@Nullable Properties properties) {
    return !job.settings().streaming()
        && SparkHost.belongsTo(
            job.settings(),
            properties == null ? null : properties.getProperty(SparkHost.JOB_PROPERTY));
  }

  private void stageSubmitted(SparkListenerStageSubmitted event) {
    StageInfo info = event.stageInfo();
    // A second attempt at a stage runs only the parts that are missing.
    Stage earlier = stages.get(info.stageId());
    Stage stage =
        new Stage(
            SparkHost.stageOf(info.stageId()),
            stageSteps.of(info),
            JavaConverters.seqAsJavaList(info.parentIds()).stream()
                .map(id -> SparkHost.stageOf((Integer) id))
                .toList(),
            Math.max(info.numTasks(), earlier == null ? 0 : earlier.workItems()),
            ExecutionState.RUNNING,
            earlier == null ? timeOf(info.submissionTime()) : earlier.startTime(),
            0);
    stages.put(info.stageId(), stage);
    execution.stage(stage);
    int readers = recomputations.readersOf(info);
    if (readers > 0) {
      execution.recomputing(stage, timeOf(info.submissionTime()), readers);
    }
  }

  private void stageCompleted(StageInfo info) {
    Stage stage = stages.get(info.stageId());
    if (stage == null) {
      return;
    }
    ExecutionState outcome =
        info.failureReason().isEmpty()
            ? ExecutionState.SUCCEEDED
            : info.failureReason().get().matches("(?s)(Stage cancelled|Job \\d+ cancelled).*")
                ? ExecutionState.CANCELLED
                : ExecutionState.FAILED;
    if (outcome == ExecutionState.SUCCEEDED) {
      stageSteps.succeeded(info);
    }
    execution.stage(stage.ended(outcome, timeOf(info.completionTime())));
  }

  private void taskStarted(SparkListenerTaskStart event) {
    WorkItem item = workItemOf(event.stageId(), event.taskInfo());
    if (!execution.knowsWorker(item.worker())) {
      execution.workerStarted(
          Worker.started(item.worker(), event.taskInfo().host(), 0, item.startTime()));
    }
    execution.workItem(item);
    recomputations.taskStarted(event.stageId(), event.taskInfo().taskId());
  }

  private void taskEnded(SparkListenerTaskEnd event) {
    ExecutionState outcome =
        event.reason() instanceof TaskKilled
            ? ExecutionState.CANCELLED
            : event.reason() instanceof TaskFailedReason
                ? ExecutionState.FAILED
                : ExecutionState.SUCCEEDED;
    TaskInfo task = event.taskInfo();
    WorkItem item = workItemOf(event.stageId(), task).ended(outcome, task.finishTime());
    recomputations.taskEnded(event.stageId(), task.taskId(), outcome == ExecutionState.SUCCEEDED);
    if (event.reason() instanceof ExceptionFailure failure) {
      String step =
          failure.exception().isDefined()
              ? job.graph().finder().ofFailure(failure.exception().get())
              : "";
      execution.workItemFailed(item, step, failure.toErrorString());
    } else {
      execution.workItem(item);
    }
  }

  private static WorkItem workItemOf(int stage, TaskInfo task) {
    return new WorkItem(
        Long.toString(task.taskId()),
        SparkHost.stageOf(stage),
        task.partitionId(),
        task.attemptNumber(),
        SparkHost.workerOf(task.executorId()),
        ExecutionState.RUNNING,
        task.launchTime(),
        0);
  }

  private static long timeOf(Option<Object> time) {
    return time.isDefined() ? (Long) time.get() : System.currentTimeMillis();
  }
}
