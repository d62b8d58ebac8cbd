package dev.taillight.beam.job;

import dev.taillight.model.job.JobState;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricResults;

/** A stock runner's result that finishes the watched job before it lets the caller see the end. */
public final class WatchedResult implements PipelineResult {
  private final PipelineResult stock;
  private final Consumer<State> ended;
  private final WatchedJob job;

  /** Passes each final state that the caller is about to see to {@code ended}. */
  public WatchedResult(PipelineResult stock, WatchedJob job, Consumer<State> ended) {
    this.stock = stock;
    this.job = job;
    this.ended = ended;
  }

  @Override
  public State getState() {
    return seen(stock.getState());
  }

  @Override
  public State cancel() throws IOException {
    return seen(stock.cancel());
  }

  @Override
  public State waitUntilFinish() {
    return waitFor(stock::waitUntilFinish);
  }

  @Override
  public State waitUntilFinish(org.joda.time.Duration duration) {
    return waitFor(() -> stock.waitUntilFinish(duration));
  }

  @Override
  public MetricResults metrics() {
    return stock.metrics();
  }

  private State waitFor(Supplier<State> wait) {
    job.printMessages();
    try {
      return seen(wait.get());
    } catch (RuntimeException | Error e) {
      // An interrupted wait leaves the job running.
      if (!Thread.currentThread().isInterrupted()) {
        job.finish(JobState.FAILED, e);
      }
      throw e;
    }
  }

  private State seen(State state) {
    if (state != null && state.isTerminal()) {
      ended.accept(state);
    }
    return state;
  }
}
