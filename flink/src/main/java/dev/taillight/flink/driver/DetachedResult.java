package dev.taillight.flink.driver;

import dev.taillight.model.job.JobState;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricResults;

/**
 * The stock result of a detached job, finishing the watched job before it lets the caller see the
 * end. A call that throws has lost sight of the cluster, which says nothing of the job.
 */
record DetachedResult(PipelineResult stock, Consumer<JobState> ended) implements PipelineResult {
  @Override
  public State getState() {
    return seen(stock.getState());
  }

  @Override
  public State cancel() throws IOException {
    return seen(stock.cancel());
  }

  @Override
  public State drain() throws IOException {
    return seen(stock.drain());
  }

  @Override
  public State waitUntilFinish() {
    return seen(stock.waitUntilFinish());
  }

  @Override
  public State waitUntilFinish(org.joda.time.Duration duration) {
    return seen(stock.waitUntilFinish(duration));
  }

  @Override
  public MetricResults metrics() {
    return stock.metrics();
  }

  private State seen(State state) {
    if (state.isTerminal()) {
      ended.accept(
          switch (state) {
            case DONE, DRAINED -> JobState.DONE;
            case FAILED -> JobState.FAILED;
            default -> JobState.CANCELLED;
          });
    }
    return state;
  }
}
