package dev.taillight.flink.task;

import dev.taillight.beam.worker.WorkerBootstrap;
import dev.taillight.worker.Agents;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Holds each task, while it reads its pipeline options, until the worker has started. Beam calls
 * {@link WorkerBootstrap} on only one of the tasks that start together, and lets the others run on
 * into their {@code @Setup}.
 */
final class TaskStart {
  private TaskStart() {}

  static synchronized void enter(RunningTask task, PipelineOptions options) {
    if (!FlinkHost.watches(task)) {
      new WorkerBootstrap().fromOptions(options);
    }
    // Not only at the first log call, so that the threads which the task starts are the job's.
    Agents.currentMeter();
  }
}
