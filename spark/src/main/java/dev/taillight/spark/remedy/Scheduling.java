package dev.taillight.spark.remedy;

import dev.taillight.beam.reach.Reach;
import dev.taillight.beam.remedy.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskKilled;
import org.apache.spark.TaskState;
import org.apache.spark.scheduler.ExecutorDecommissionInfo;
import org.apache.spark.scheduler.Task;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.TaskSetManager;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import org.apache.spark.scheduler.cluster.StandaloneSchedulerBackend;
import scala.Option;
import scala.collection.JavaConverters;

/**
 * A reach into Spark's scheduler: which executors get tasks, and which attempts run. Spark locks
 * the scheduler before its backend, and so does this.
 */
final class Scheduling {
  /** Spark gives this as the reason if a drained executor dies, whatever it died of. */
  static final String DRAINED = "Taillight had drained it";

  private static final String CACHE_WAIT = "spark.locality.wait.process";

  private final SparkContext context;
  private final TaskSchedulerImpl scheduler;
  private final CoarseGrainedSchedulerBackend backend;

  Scheduling(SparkContext context) throws Refusal {
    if (!(context.schedulerBackend() instanceof CoarseGrainedSchedulerBackend ofExecutors)) {
      throw new Refusal("A local master has no other executor.");
    }
    this.context = context;
    this.scheduler = (TaskSchedulerImpl) context.taskScheduler();
    this.backend = ofExecutors;
  }

  /** The tasks of all running stages that have no slot and that have one, backups among them. */
  record Queue(int waiting, int running, int newestStage) {}

  Queue queue() {
    int waiting = 0;
    int running = 0;
    int newest = -1;
    synchronized (scheduler) {
      for (TaskSetManager manager : managers()) {
        running += manager.runningTasks();
        newest = Math.max(newest, manager.stageId());
        for (int part = 0; !manager.isZombie() && part < manager.numTasks(); part++) {
          boolean wanted =
              manager.copiesRunning()[part] == 0 || manager.speculatableTasks().contains(part);
          waiting += wanted && !manager.successful()[part] ? 1 : 0;
        }
      }
    }
    return new Queue(waiting, running, newest);
  }

  boolean isStopped() {
    return context.isStopped();
  }

  boolean isAlive(String executor) {
    return executors().contains(executor);
  }

  boolean hasOtherActive(String executor) {
    return executors().stream()
        .anyMatch(other -> !other.equals(executor) && backend.isExecutorActive(other));
  }

  /** Stops or resumes offers to an executor. It goes on with its tasks, and serves its data. */
  void setDrained(String executor, boolean drained) {
    synchronized (backend) {
      Option<ExecutorDecommissionInfo> leaving =
          backend.executorsPendingDecommission().get(executor);
      if (drained && leaving.isEmpty()) {
        backend
            .executorsPendingDecommission()
            .put(executor, new ExecutorDecommissionInfo(DRAINED, Option.empty()));
      } else if (!drained && leaving.isDefined() && leaving.get().message().equals(DRAINED)) {
        backend.executorsPendingDecommission().remove(executor);
        backend.reviveOffers();
      }
    }
  }

  /**
   * Has tasks wait for the executor that has cached their input, and returns what undoes that. By
   * default they wait 3 s, and then compute it again elsewhere. A drain leaves caches unevenly
   * spread, which would make that likely.
   */
  Runnable waitForCaches() {
    SparkConf conf = context.conf();
    Option<String> theirs = conf.getOption(CACHE_WAIT);
    conf.set(CACHE_WAIT, "1h");
    return () -> {
      if (theirs.isDefined()) {
        conf.set(CACHE_WAIT, theirs.get());
      } else {
        conf.remove(CACHE_WAIT);
      }
    };
  }

  /**
   * Asks for one executor more, and says whether it did. A standalone master goes by {@code
   * spark.cores.max}, and dynamic allocation keeps its own count.
   */
  boolean requestAnother() {
    return !(backend instanceof StandaloneSchedulerBackend)
        && !context.getConf().getBoolean("spark.dynamicAllocation.enabled", false)
        && context.requestTotalExecutors(
            Math.max(executors().size(), context.getConf().getInt("spark.executor.instances", 0))
                + 1,
            0,
            scala.collection.immutable.Map$.MODULE$.empty());
  }

  /** Ends the process of an executor that holds nothing and runs nothing. */
  boolean kill(String executor, boolean wasReplaced) {
    synchronized (scheduler) {
      for (TaskSetManager manager : managers()) {
        // Spark runs a part again if an attempt at it was on a lost executor and lost no race.
        @SuppressWarnings("unchecked")
        scala.collection.mutable.Set<Object> excused =
            (scala.collection.mutable.Set<Object>) Reach.read(manager, "killedByOtherAttempt");
        attemptsOf(manager)
            .filter(attempt -> attempt.executorId().equals(executor))
            .forEach(attempt -> excused.add(attempt.taskId()));
      }
    }
    return backend
        .killExecutors(
            JavaConverters.asScalaBuffer(List.of(executor)).toSeq(), wasReplaced, false, true)
        .nonEmpty();
  }

  /** The stage of an attempt that has not finished. */
  int stageOf(long task) throws Refusal {
    synchronized (scheduler) {
      return managerOf(task).stageId();
    }
  }

  /** Ends an attempt at once, without waiting for its executor, whose result is then ignored. */
  void abandon(long task) throws Refusal {
    String reason = "Taillight took it from a slow worker";
    synchronized (scheduler) {
      scheduler.handleFailedTask(
          managerOf(task),
          task,
          TaskState.KILLED(),
          new TaskKilled(
              reason,
              TaskKilled.apply$default$2(),
              TaskKilled.apply$default$3(),
              TaskKilled.apply$default$4()));
      scheduler.killTaskAttempt(task, true, reason);
    }
  }

  /** Queues a second attempt, which Spark starts on another host once a slot there is idle. */
  void backUp(long task) throws Refusal {
    synchronized (scheduler) {
      TaskSetManager manager = managerOf(task);
      TaskInfo attempt = manager.taskInfos().apply(task);
      if (executors().stream()
          .filter(backend::isExecutorActive)
          .allMatch(executor -> isOn(attempt.host(), executor))) {
        throw new Refusal("Spark starts a backup only on another host, and the job has none.");
      }
      if (manager.copiesRunning()[attempt.index()] == 1
          && manager.speculatableTasks().add(attempt.index())) {
        manager.addPendingTask(attempt.index(), true, true);
      }
    }
    backend.reviveOffers();
  }

  /** Whether an executor still has a task's thread, be its attempt abandoned or not. */
  boolean isBusy(String executor) {
    return scheduler.isExecutorBusy(executor);
  }

  /** The attempts of running stages that pass a test. They go on changing. */
  List<TaskInfo> attempts(BiPredicate<TaskSetManager, TaskInfo> wanted) {
    List<TaskInfo> found = new ArrayList<>();
    synchronized (scheduler) {
      for (TaskSetManager manager : managers()) {
        attemptsOf(manager).filter(attempt -> wanted.test(manager, attempt)).forEach(found::add);
      }
    }
    return found;
  }

  boolean haveFinished(List<TaskInfo> attempts) {
    synchronized (scheduler) {
      return attempts.stream().allMatch(TaskInfo::finished);
    }
  }

  /**
   * Has each task that starts from now on ask anew where shuffle output is. Executors cache that.
   */
  void outdateLocations(MapOutputTrackerMaster tracker) {
    synchronized (scheduler) {
      tracker.incrementEpoch();
      for (TaskSetManager manager : managers()) {
        for (Task<?> task : manager.tasks()) {
          task.epoch_$eq(tracker.getEpoch());
        }
      }
    }
  }

  private List<String> executors() {
    return JavaConverters.seqAsJavaList(backend.getExecutorIds());
  }

  private List<TaskSetManager> managers() {
    return JavaConverters.bufferAsJavaList(scheduler.rootPool().getSortedTaskSetQueue());
  }

  private static Stream<TaskInfo> attemptsOf(TaskSetManager manager) {
    return JavaConverters.asJavaCollection(manager.taskInfos().values()).stream();
  }

  private boolean isOn(String host, String executor) {
    Option<scala.collection.immutable.Set<String>> there = scheduler.getExecutorsAliveOnHost(host);
    return there.isDefined() && there.get().contains(executor);
  }

  private TaskSetManager managerOf(long task) throws Refusal {
    return Optional.ofNullable(scheduler.taskIdToTaskSetManager().get(task))
        .filter(manager -> !manager.isZombie() && !manager.taskInfos().apply(task).finished())
        .orElseThrow(() -> new Refusal("It had already ended."));
  }
}
