package dev.taillight.spark.remedy;

import dev.taillight.beam.remedy.Refusal;
import dev.taillight.beam.remedy.RemedyEngine;
import dev.taillight.model.job.Remedy;
import dev.taillight.spark.executor.SparkHost;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerUnschedulableTaskSetRemoved;
import org.apache.spark.scheduler.StageInfo;
import org.jspecify.annotations.Nullable;

/** Carries out one job's remedies on Spark, or refuses those that could change its output. */
public final class SparkRemedies implements RemedyEngine {
  private static final int NO_STAGE = -1;
  private static final AtomicInteger MARKS = new AtomicInteger();

  private final Supplier<Optional<SparkContext>> context;
  private final boolean ownsExecutors;
  private final Caches caches = new Caches();
  private final Map<Integer, CountDownLatch> barriers = new ConcurrentHashMap<>();
  private final Set<String> withStandIn = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Parts parts;

  private record Parts(
      Scheduling scheduling, Drains drains, Replacement replacement, Newcomers newcomers) {}

  public SparkRemedies(Supplier<Optional<SparkContext>> context, boolean ownsExecutors) {
    this.context = context;
    this.ownsExecutors = ownsExecutors;
  }

  /** Takes the running stages on the scheduler's own thread, before a new one's tasks start. */
  public void beforeTasks(List<StageInfo> running) {
    running.forEach(caches::started);
    updateDrains();
  }

  /** Takes each of the context's events, other jobs' too. */
  public void onEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerStageSubmitted submitted) {
      beforeTasks(List.of(submitted.stageInfo()));
    } else if (event instanceof SparkListenerStageCompleted completed) {
      caches.ended(completed.stageInfo().stageId());
      updateDrains();
    } else if (event instanceof SparkListenerExecutorAdded added) {
      Optional.ofNullable(parts).ifPresent(made -> made.newcomers().added(added.executorId()));
      updateDrains();
    } else if (event instanceof SparkListenerExecutorRemoved) {
      updateDrains();
    } else if (event instanceof SparkListenerUnschedulableTaskSetRemoved mark
        && mark.stageId() == NO_STAGE) {
      Optional.ofNullable(barriers.remove(mark.stageAttemptId()))
          .ifPresent(CountDownLatch::countDown);
    }
  }

  /** Whether an executor that left with this reason was drained, and then died by itself. */
  public static boolean diedDrained(String reason) {
    return reason.contains(Scheduling.DRAINED);
  }

  /** Gives a context that outlives the job its executors back. */
  public void release() {
    liveDrains().ifPresent(Drains::removeAll);
  }

  @Override
  public String carryOut(Remedy remedy) throws Refusal, InterruptedException {
    Parts spark = parts();
    String executor = SparkHost.executorOf(remedy.worker());
    if (!spark.scheduling().isAlive(executor)) {
      throw new Refusal("It had already left.");
    }
    switch (remedy.action()) {
      case DRAIN, AVOID_HOST -> {
        return drain(spark, executor);
      }
      case RESTORE -> {
        if (!spark.drains().remove(executor)) {
          throw new Refusal("It is being replaced.");
        }
      }
      case REDO -> {
        long task = repeatable(spark, remedy);
        if (!spark.drains().holds(executor)) {
          throw new Refusal("The worker could not be drained, and might get it again.");
        }
        spark.scheduling().abandon(task);
      }
      case BACKUP -> spark.scheduling().backUp(repeatable(spark, remedy));
      case REPLACE -> {
        return replace(spark, executor);
      }
    }
    return "";
  }

  private String drain(Parts spark, String executor) throws Refusal {
    if (!spark.scheduling().hasOtherActive(executor)) {
      spark.drains().admitAll();
    }
    if (!spark.scheduling().hasOtherActive(executor)) {
      throw new Refusal("No other worker could take its work.");
    }
    boolean drained = spark.drains().add(executor);
    boolean asked =
        ownsExecutors && !withStandIn.contains(executor) && spark.scheduling().requestAnother();
    if (asked) {
      withStandIn.add(executor);
      spark.newcomers().expectOne();
    }
    return ((drained ? "" : "It takes work for as long as a stage reads what it has cached. ")
            + (asked ? "Another executor was asked for." : ""))
        .strip();
  }

  private String replace(Parts spark, String executor) throws Refusal, InterruptedException {
    if (!ownsExecutors) {
      throw new Refusal(
          "The job shares its Spark context, whose executors are not its own to end.");
    }

    long moved = spark.replacement().of(executor, withStandIn.contains(executor));
    if (!withStandIn.contains(executor)) {
      spark.newcomers().expectOne();
    }
    return moved == 0
        ? "It held no data."
        : "The shuffle output of %d of its work items was moved first.".formatted(moved);
  }

  private long repeatable(Parts spark, Remedy remedy) throws Refusal {
    long task = Long.parseLong(remedy.workItem());
    if (caches.areTouchedBy(spark.scheduling().stageOf(task))) {
      throw new Refusal(
          "Its stage fills or reads a cached collection, of which a second attempt could make a"
              + " second version.");
    }
    return task;
  }

  private void updateDrains() {
    liveDrains().ifPresent(Drains::update);
  }

  /** Empty before the first remedy, and once the context has stopped. */
  private Optional<Drains> liveDrains() {
    return Optional.ofNullable(parts).filter(made -> context.get().isPresent()).map(Parts::drains);
  }

  /** Made for the first remedy, so that a healthy job never reaches into the scheduler. */
  private synchronized Parts parts() throws Refusal {
    SparkContext active = context.get().orElseThrow(() -> new Refusal("The job had ended."));
    Parts made = parts;
    if (made == null) {
      Scheduling scheduling = new Scheduling(active);
      Holdings holdings = new Holdings(active);
      Drains drains = new Drains(scheduling, holdings, caches);
      made =
          new Parts(
              scheduling,
              drains,
              new Replacement(scheduling, holdings, caches, drains, () -> awaitScheduler(active)),
              new Newcomers(scheduling, drains));
      parts = made;
    }
    return made;
  }

  /**
   * Sends an event of no stage through the scheduler's queue, which then passes it to listeners.
   */
  private void awaitScheduler(SparkContext active) throws Refusal, InterruptedException {
    int mark = MARKS.incrementAndGet();
    CountDownLatch passed = new CountDownLatch(1);
    barriers.put(mark, passed);
    active.dagScheduler().unschedulableTaskSetRemoved(NO_STAGE, mark);
    if (!passed.await(1, TimeUnit.MINUTES)) {
      throw new Refusal("Spark's scheduler is too far behind to tell what it holds.");
    }
  }
}
