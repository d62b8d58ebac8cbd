package dev.taillight.bench;

import dev.taillight.worker.WorkerAgent;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One SLF4J call with two arguments, to each destination. Calls come in bursts with the same pause
 * between them, so that no queue overflows: a dropped line is cheaper than a delivered one.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LogCalls.BURST)
@Warmup(iterations = 250)
@Measurement(iterations = 250)
@State(Scope.Thread)
public class LogCalls {
  static final int BURST = 2000;
  static final String CONFIGURATION = "-Dlog4j2.configurationFile=classpath:";
  static final String NO_APPENDER = CONFIGURATION + "no-appender.properties";

  private static final Logger LOG = LoggerFactory.getLogger(LogCalls.class);
  private static final String[] CUSTOMERS =
      IntStream.range(0, 64).mapToObj(number -> "customer-" + number).toArray(String[]::new);

  // Each benchmark has a JVM of its own, and one thread.
  private static long calls;

  /** A worker with no quota, which checks at the end that the server has every line. */
  @State(Scope.Thread)
  public static class Watched {
    private final String job = "calls-" + UUID.randomUUID();
    private final String url = System.getProperty("bench.url", "");
    private final WorkerAgent agent = SimulatedWorker.start(url, job, 0);

    @TearDown
    public void checkDelivery() throws IOException {
      agent.close();
      long stored =
          ServerProcess.count(
              url, "resource.labels.job_id=\"" + job + "\" resource.labels.step_id=Parse");
      if (stored != calls) {
        throw new IllegalStateException(stored + " of " + calls + " lines were stored.");
      }
    }
  }

  @Setup(Level.Iteration)
  public void pause() throws InterruptedException {
    Thread.sleep(40);
  }

  @Benchmark
  @Fork(value = 1, jvmArgsAppend = NO_APPENDER)
  public void taillight(Watched watched) {
    infos();
  }

  @Benchmark
  @Fork(value = 1, jvmArgsAppend = NO_APPENDER)
  @Warmup(iterations = 40)
  @Measurement(iterations = 40)
  public void taillightError(Watched watched) {
    for (int call = 0; call < BURST; call++, calls++) {
      LOG.error("Priced order {} of {}", calls, CUSTOMERS[call & 63]);
    }
  }

  @Benchmark
  @Fork(value = 1, jvmArgsAppend = CONFIGURATION + "file-appender.properties")
  public void fileAppender() {
    infos();
  }

  @Benchmark
  @Fork(
      value = 1,
      jvmArgsAppend = {
        CONFIGURATION + "async-appender.properties",
        "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector"
      })
  public void asyncLogger() {
    infos();
  }

  private void infos() {
    for (int call = 0; call < BURST; call++, calls++) {
      LOG.info("Priced order {} of {}", calls, CUSTOMERS[call & 63]);
    }
  }
}
