package dev.taillight.flink.task;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.reach.Reach;
import dev.taillight.worker.meter.Gauges;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;
import org.apache.flink.runtime.taskmanager.Task;
import org.apache.flink.util.UserCodeClassLoader;

/**
 * A reach into Flink: the task that the calling thread runs. Flink shows a task's place in its job
 * only to an operator, and adding one would change the job's graph and its saved state.
 */
final class RunningTask {
  private static final String TASK_THREADS = "Flink Task Threads";

  private final Task task;

  private RunningTask(Task task) {
    this.task = task;
  }

  static Optional<RunningTask> current() {
    Thread thread = Thread.currentThread();
    ThreadGroup group = thread.getThreadGroup();
    return group != null
            && group.getName().equals(TASK_THREADS)
            && ThreadTargets.of(thread) instanceof Task task
        ? Optional.of(new RunningTask(task))
        : Optional.empty();
  }

  String jobId() {
    return task.getJobID().toHexString();
  }

  String vertexId() {
    return task.getJobVertexId().toHexString();
  }

  int index() {
    return task.getTaskInfo().getIndexOfThisSubtask();
  }

  int attempt() {
    return task.getTaskInfo().getAttemptNumber();
  }

  String taskManagerId() {
    return requireNonNull(
        task.getMetricGroup().getAllVariables().get(ScopeFormat.SCOPE_TASKMANAGER_ID));
  }

  Gauges gauges(VertexSteps steps) {
    return new TaskGauges(task, steps);
  }

  /** The class loader of the job's own jars. */
  ClassLoader jars() {
    return userCode().asClassLoader();
  }

  /** Runs {@code action} on the task's thread, as the last thing that it does. */
  void onEnd(Runnable action) {
    Future<?> unused = task.getTerminationFuture().thenRun(action);
  }

  /**
   * What failed the task, unless Flink logs that as an error. It does for a DataSet's tasks only.
   */
  Optional<Throwable> unloggedFailure() {
    return Optional.ofNullable(task.getFailureCause())
        .filter(failure ->
            ((String) Reach.read(task, "nameOfInvokableClass"))
                .startsWith("org.apache.flink.streaming."));
  }

  /** Runs {@code action} when the task manager lets go of the job. */
  void beforeClassesClose(Runnable action) {
    userCode().registerReleaseHookIfAbsent("taillight", action);
  }

  private UserCodeClassLoader userCode() {
    return (UserCodeClassLoader) Reach.read(task, "userCodeClassLoader");
  }
}
