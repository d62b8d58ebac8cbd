package dev.taillight.beam.direct;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.job.WatchedJob;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.WorkItem;
import dev.taillight.worker.Agents;
import dev.taillight.worker.WorkerAgent;
import dev.taillight.worker.log.Failures;
import dev.taillight.worker.meter.WorkMeter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Stages and work items on the Direct runner. It fuses nothing, so each step is a stage. It makes a
 * bundle of nearly every key, so all that one thread does of a step is one work item.
 */
final class DirectStages implements DirectBundles.Wrapper {
  private final WatchedJob job;
  private final Optional<WorkerAgent> agent;
  private final Map<String, StepRun> byStep = new LinkedHashMap<>();

  private int workItems;
  private @Nullable Throwable firstFailure;

  private static final class StepRun {
    private final String step;
    private final String stage;
    // A step may be several of the runner's transforms. Its input is that of the first.
    private final String firstTransform;
    private final long startTime = System.currentTimeMillis();
    private final Map<Thread, Lane> lanes = new LinkedHashMap<>();
    private ExecutionState state = ExecutionState.RUNNING;

    StepRun(String step, String stage, String firstTransform) {
      this.step = step;
      this.stage = stage;
      this.firstTransform = firstTransform;
    }
  }

  private static final class Lane {
    private final WorkItem item;
    private final @Nullable WorkMeter meter;
    private long elements;
    private long busyNanos;
    private long lastEnd;
    private boolean busy;
    private boolean changed;

    Lane(WorkItem item, @Nullable WorkMeter meter) {
      this.item = item;
      this.meter = meter;
    }
  }

  DirectStages(WatchedJob job, Optional<WorkerAgent> agent) {
    this.job = job;
    this.agent = agent;
  }

  @Override
  public void run(String transform, int elements, Runnable bundle) {
    Lane lane = enter(transform, elements);
    if (lane.meter != null) {
      agent.orElseThrow().bind(lane.meter);
    }
    long start = System.nanoTime();
    try {
      bundle.run();
    } finally {
      Agents.unbind();
      leave(lane, System.nanoTime() - start);
    }
  }

  synchronized @Nullable Throwable firstFailure() {
    return firstFailure;
  }

  /** Reports progress, and ends the steps whose transforms are all done. */
  synchronized void report(Map<String, Boolean> doneTransforms) {
    Map<String, Boolean> doneSteps = new HashMap<>();
    doneTransforms.forEach((transform, done) ->
        doneSteps.merge(job.graph().finder().ofBeamName(transform), done, Boolean::logicalAnd));
    for (StepRun run : byStep.values()) {
      for (Lane lane : run.lanes.values()) {
        if (lane.changed) {
          lane.changed = false;
          job.execution()
              .progress(
                  Progress.of(
                      lane.item.id(),
                      lane.elements,
                      TimeUnit.NANOSECONDS.toMillis(lane.busyNanos),
                      run.step));
        }
      }
      if (run.state == ExecutionState.RUNNING
          && doneSteps.getOrDefault(run.step, false)
          && run.lanes.values().stream().noneMatch(lane -> lane.busy)) {
        run.lanes
            .values()
            .forEach(lane ->
                job.execution().workItem(lane.item.ended(ExecutionState.SUCCEEDED, lane.lastEnd)));
        end(run, ExecutionState.SUCCEEDED);
      }
    }
  }

  private synchronized Lane enter(String transform, int elements) {
    StepRun run =
        byStep.computeIfAbsent(
            job.graph().finder().ofBeamName(transform),
            step -> new StepRun(step, "S" + byStep.size(), transform));
    Lane lane = run.lanes.get(Thread.currentThread());
    if (lane == null) {
      WorkItem item =
          new WorkItem(
              Integer.toString(workItems++),
              run.stage,
              run.lanes.size(),
              0,
              DirectRun.WORKER,
              ExecutionState.RUNNING,
              System.currentTimeMillis(),
              0);
      lane =
          new Lane(
              item,
              agent.map(worker -> worker.unsampledMeter(item.stage(), item.id())).orElse(null));
      run.lanes.put(Thread.currentThread(), lane);
      if (run.state == ExecutionState.RUNNING) {
        job.execution().stage(stageOf(run));
        job.execution().workItem(item);
      }
    }
    lane.busy = true;
    lane.elements += transform.equals(run.firstTransform) ? elements : 0;
    return lane;
  }

  private synchronized void leave(Lane lane, long nanos) {
    lane.busy = false;
    lane.changed = true;
    lane.busyNanos += nanos;
    lane.lastEnd = System.currentTimeMillis();
  }

  @Override
  public synchronized void failed(String transform, Throwable failure) {
    StepRun run = requireNonNull(byStep.get(job.graph().finder().ofBeamName(transform)));
    Lane lane = requireNonNull(run.lanes.get(Thread.currentThread()));
    if (firstFailure == null) {
      firstFailure = failure;
    }
    if (run.state == ExecutionState.RUNNING) {
      agent.ifPresent(worker -> worker.log().failure(run.step, lane.meter, failure));
      job.execution()
          .workItemFailed(
              lane.item.ended(ExecutionState.FAILED, System.currentTimeMillis()),
              run.step,
              Failures.traceOf(failure));
      end(run, ExecutionState.FAILED);
    }
  }

  private void end(StepRun run, ExecutionState outcome) {
    run.state = outcome;
    job.execution().stage(stageOf(run).ended(outcome, System.currentTimeMillis()));
  }

  private Stage stageOf(StepRun run) {
    List<String> parents =
        job.graph().inputsOf(run.step).stream()
            .map(byStep::get)
            .filter(Objects::nonNull)
            .map(parent -> parent.stage)
            .toList();
    return new Stage(
        run.stage,
        run.step.isEmpty() ? List.of() : List.of(run.step),
        parents,
        run.lanes.size(),
        ExecutionState.RUNNING,
        run.startTime,
        0);
  }
}
