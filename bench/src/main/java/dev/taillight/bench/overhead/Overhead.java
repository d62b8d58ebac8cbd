package dev.taillight.bench.overhead;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.bench.ServerProcess;
import dev.taillight.bench.UsageException;
import dev.taillight.model.wire.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What watching costs a healthy job: pairs of runs, on the stock Spark runner and on Taillight's.
 */
public final class Overhead {
  static final int WORKERS = 2;
  static final String WATCHED = "TaillightSparkRunner";

  private static final String STOCK = "SparkRunner";

  private record Run(Cost cost, OutputDigest output) {}

  private final ServerProcess server;
  private final Workload workload;
  private final Path input;

  private Overhead(ServerProcess server, Workload workload) throws IOException {
    this.server = server;
    this.workload = workload;
    this.input = Files.createDirectory(server.folder().resolve(workload.label()));
  }

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Plan plan = Plan.parse(arguments);
    if (!Files.isReadable(ExecutorProcesses.OWN_STATUS)) {
      throw new UsageException("This benchmark reads CPU times from /proc. Run it on Linux.");
    }
    server.start();
    for (Workload workload : plan.workloads()) {
      new Overhead(server, workload).compare(plan.pairs());
    }
  }

  private void compare(int pairs) throws IOException, InterruptedException {
    workload.generate(input);
    PairedTimes cpu = new PairedTimes();
    PairedTimes wall = new PairedTimes();
    for (int pair = 1; pair <= pairs; pair++) {
      String jobName = workload.label() + "-" + pair;
      List<String> order = pair % 2 == 1 ? List.of(STOCK, WATCHED) : List.of(WATCHED, STOCK);
      Map<String, Run> runs = new HashMap<>();
      for (String runner : order) {
        runs.put(runner, runOn(runner, jobName));
      }
      Run stock = requireNonNull(runs.get(STOCK));
      Run watched = requireNonNull(runs.get(WATCHED));
      if (stock.output().lines() == 0 || !stock.output().equals(watched.output())) {
        throw new IOException(
            "Both runs of %s must write the same lines. Stock wrote %s, and Taillight %s."
                .formatted(jobName, stock.output(), watched.output()));
      }
      cpu.add(stock.cost().cpuSeconds(), watched.cost().cpuSeconds());
      wall.add(stock.cost().wallSeconds(), watched.cost().wallSeconds());
      say(
          "%s, %s first: CPU %.2f s stock, %.2f s watched; wall %.1f s, %.1f s; both wrote %s; the"
              + " server saw %,d elements",
          jobName,
          order.getFirst(),
          stock.cost().cpuSeconds(),
          watched.cost().cpuSeconds(),
          stock.cost().wallSeconds(),
          watched.cost().wallSeconds(),
          stock.output(),
          reportedElements(jobName));
    }
    say(
        "%n| Workload | Pairs | CPU ratio, with 95%% interval | Stock CPU | Watched CPU | Wall"
            + " ratio | Stock wall | Watched wall |%n|---|---|---|---|---|---|---|---|%n| %s | %d |"
            + " %s | %s |%n",
        workload.label(), pairs, cpu.cells(), wall.cells());
  }

  private Run runOn(String runner, String jobName) throws IOException, InterruptedException {
    Path output = Files.createTempDirectory(server.folder(), "output-");
    Path cost = Files.createTempFile(server.folder(), "cost-", ".json");
    server.runJob(
        WORKERS,
        List.of(),
        MeasuredJob.class,
        List.of(
            workload.name(),
            input.toString(),
            output.toString(),
            cost.toString(),
            "--runner=" + runner,
            "--jobName=" + jobName));
    Run run = new Run(Wire.decode(Files.readAllBytes(cost), Cost.class), OutputDigest.of(output));
    // Kept files would be flushed to disk during a later run.
    try (Stream<Path> files = Files.list(output)) {
      files.map(Path::toFile).forEach(File::delete);
    }
    return run;
  }

  /** Only an executor that is watched counts its work items' elements. */
  private long reportedElements(String jobName) throws IOException {
    JsonNode newest = server.get("/api/jobs?limit=1").path("jobs").path(0);
    long elements = 0;
    if (newest.path("name").asText().equals(jobName)) {
      for (JsonNode stage : server.get("/api/jobs/" + newest.path("id").asText()).path("stages")) {
        elements += stage.path("elements").asLong();
      }
    }
    if (elements == 0) {
      throw new IOException(jobName + " was not watched: the server has no elements of it.");
    }
    return elements;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void say(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
    System.out.flush();
  }
}
