package dev.taillight.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What a log call costs its thread, with Taillight and with Log4j 2's own appenders. */
final class CaptureCost {
  private CaptureCost() {}

  static void run(ServerProcess server) throws IOException, InterruptedException, RunnerException {
    server.start();
    for (RunResult run : new Runner(options(server, LogCalls.class).build()).run()) {
      Result<?> time = run.getPrimaryResult();
      System.out.printf(
          "%-14s mean %6.0f ± %4.0f ns, median %6.0f ns%n",
          time.getLabel(),
          time.getScore(),
          time.getScoreError(),
          time.getStatistics().getPercentile(50));
    }
    for (RunResult run :
        new Runner(options(server, DiscardedCalls.class).addProfiler(GCProfiler.class).build())
            .run()) {
      Result<?> time = run.getPrimaryResult();
      System.out.printf(
          "%-26s %5.1f ns, %6.2f bytes%n",
          time.getLabel(),
          time.getScore(),
          requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
    }
  }

  private static ChainedOptionsBuilder options(ServerProcess server, Class<?> benchmarks) {
    return new OptionsBuilder()
        .include(benchmarks.getName())
        .jvmArgs(
            "-Xms1g", "-Xmx1g", "-Dbench.url=" + server.url(), "-Dbench.folder=" + server.folder())
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }
}
