package dev.taillight.bench;

import dev.taillight.worker.WorkerAgent;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls that give no entry, each beside the same call without Taillight. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(value = 1, jvmArgsAppend = LogCalls.NO_APPENDER)
public class DiscardedCalls {
  private static final Logger LOG = LoggerFactory.getLogger(DiscardedCalls.class);

  /** A worker whose quota is used up by its first line. */
  @State(Scope.Thread)
  public static class Watched {
    private final WorkerAgent agent =
        SimulatedWorker.start(
            System.getProperty("bench.url", ""), "discarded-" + UUID.randomUUID(), 1);

    @TearDown
    public void close() {
      agent.close();
    }
  }

  @Benchmark
  public void disabled(Watched watched) {
    disabledWithoutTaillight();
  }

  @Benchmark
  public void disabledWithoutTaillight() {
    LOG.debug("Priced order {} of {}", "an order", "a customer");
  }

  @Benchmark
  public void throttled(Watched watched) {
    throttledWithoutTaillight();
  }

  @Benchmark
  public void throttledWithoutTaillight() {
    LOG.info("Priced order {} of {}", "an order", "a customer");
  }
}
