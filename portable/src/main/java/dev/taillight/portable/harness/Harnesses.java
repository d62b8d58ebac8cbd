package dev.taillight.portable.harness;

import dev.taillight.portable.progress.KeyProbes;
import dev.taillight.worker.Agents;
import dev.taillight.worker.meter.WorkMeter;
import dev.taillight.worker.thread.OwnThreads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.beam.runners.fnexecution.control.DefaultJobBundleFactory;
import org.apache.beam.runners.fnexecution.control.ExecutableStageContext;
import org.apache.beam.runners.fnexecution.control.JobBundleFactory;
import org.apache.beam.runners.fnexecution.control.StageBundleFactory;
import org.apache.beam.runners.fnexecution.provisioning.JobInfo;
import org.apache.beam.sdk.util.construction.graph.ExecutableStage;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.util.concurrent.Uninterruptibles;
import org.jspecify.annotations.Nullable;

/**
 * One job's harnesses on one executor. They last for the job, where Beam would start them again for
 * each task, and are replaced once one of them has died.
 */
@SuppressWarnings("serial") // Beam's interface is serializable, but this stays on its executor.
final class Harnesses implements ExecutableStageContext.Factory {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration STARTER_WAIT = Duration.ofMillis(500);

  private final Plan plan;
  private final KeyProbes probes;
  private final List<Harness> started = new CopyOnWriteArrayList<>();

  private @Nullable JobBundleFactory bundles;
  private volatile @Nullable Thread startingAhead;
  private volatile boolean broken;
  private volatile boolean closed;

  Harnesses(Plan plan) {
    this.plan = plan;
    this.probes = new KeyProbes(plan.keys());
  }

  @Override
  public ExecutableStageContext get(JobInfo job) {
    return new ExecutableStageContext() {
      @Override
      public StageBundleFactory getStageBundleFactory(ExecutableStage stage) {
        // The wait for a harness is no part of the work item's own time.
        Supplier<StageBundleFactory> start = () -> bundlesFor(job).forStage(stage);
        WorkMeter meter = Agents.currentMeter();
        return meter == null ? start.get() : probes.around(meter.awaiting(start), stage, meter);
      }

      @Override
      public void close() {}
    };
  }

  /**
   * Starts the harness without waiting for a work item that needs it. That takes seconds, for which
   * each executor would otherwise hold up the first stage that it has data in.
   */
  void startAhead(Callable<@Nullable FirstStage> ask) {
    startingAhead =
        OwnThreads.start(
            "taillight-harness-start",
            () -> {
              try {
                FirstStage first = ask.call();
                if (first != null) {
                  bundlesFor(first.job())
                      .forStage(ExecutableStage.fromPayload(first.stage()))
                      .close();
                }
              } catch (Exception e) {
                // A work item that needs the harness tries again, and fails with the cause.
              }
            });
  }

  /** Lets each harness run its teardown and say its last, for a moment. */
  void close() {
    closed = true;
    Thread starter = startingAhead;
    if (starter != null) {
      // It then ends a process that has not connected yet.
      starter.interrupt();
      Uninterruptibles.joinUninterruptibly(starter, STARTER_WAIT);
    }
    started.forEach(Harness::close);
    synchronized (this) {
      retire();
    }
  }

  private synchronized JobBundleFactory bundlesFor(JobInfo job) {
    if (closed) {
      throw new IllegalStateException("The job has ended.");
    }
    if (bundles == null) {
      Agents.find(job.jobId()).ifPresent(agent -> agent.beforeClose(this::close));
      OwnThreads.start("taillight-harnesses", this::follow);
    }
    if (bundles == null || broken) {
      broken = false;
      retire();
      bundles = DefaultJobBundleFactory.create(job, Launchers.all(plan, job, this::add));
    }
    return bundles;
  }

  private void add(Harness harness) {
    started.add(harness);
    harness.onDeath(() -> {
      broken = true;
      started.remove(harness);
    });
  }

  /** Closing waits for its servers, and ends the harnesses that still live. */
  private void retire() {
    JobBundleFactory old = bundles;
    if (old != null) {
      OwnThreads.start(
          "taillight-harness-end",
          () -> {
            try {
              old.close();
            } catch (Exception e) {
              // Its processes end with the executor at the latest.
            }
          });
    }
  }

  private void follow() {
    while (!closed) {
      started.forEach(Harness::tick);
      LockSupport.parkNanos(TICK.toNanos());
    }
  }
}
