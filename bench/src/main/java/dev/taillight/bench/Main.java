package dev.taillight.bench;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the benchmark that its argument names, against a server process of its own. */
public final class Main {
  private interface Benchmark {
    void run(ServerProcess server) throws IOException, InterruptedException, RunnerException;
  }

  private static final Map<String, Benchmark> BY_NAME =
      new TreeMap<>(
          Map.of(
              "capture",
              CaptureCost::run,
              "latency",
              SearchLatency::run,
              "outage",
              Outage::run,
              "demo",
              DemoStart::run));

  private Main() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, RunnerException {
    Benchmark benchmark = arguments.length == 1 ? BY_NAME.get(arguments[0]) : null;
    if (benchmark == null) {
      System.err.println("Name one benchmark of " + BY_NAME.keySet() + ".");
      System.exit(2);
      return;
    }
    try (ServerProcess server = new ServerProcess()) {
      benchmark.run(server);
    }
  }
}
