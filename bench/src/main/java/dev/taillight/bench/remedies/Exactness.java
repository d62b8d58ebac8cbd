package dev.taillight.bench.remedies;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.bench.Flags;
import dev.taillight.bench.Parallel;
import dev.taillight.bench.Relay;
import dev.taillight.bench.ServerProcess;
import dev.taillight.model.job.Remedy;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Fires remedies at random into jobs that are not deterministic, and checks what those write. */
public final class Exactness {
  private static final int WORKERS = 3;

  private Exactness() {}

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Flags flags = new Flags(arguments, "exactness [--seed N] [--runs N] [--clusters N]");
    int first = flags.number("--seed", 1);
    int runs = flags.number("--runs", 50);
    server.start();
    Map<String, Integer> all = new TreeMap<>();
    List<Callable<Map<String, Integer>>> seeds =
        IntStream.range(first, first + runs)
            .<Callable<Map<String, Integer>>>mapToObj(seed -> () -> runOnce(server, seed))
            .toList();
    Parallel.run(flags.number("--clusters", 1), seeds)
        .forEach(fired -> fired.forEach((remedy, count) -> all.merge(remedy, count, Integer::sum)));
    System.out.println(runs + " runs are exact: " + all);
  }

  private static Map<String, Integer> runOnce(ServerProcess server, int seed)
      throws IOException, InterruptedException {
    Path folder = Files.createDirectory(server.folder().resolve("exactness-" + seed));
    // Every other run has only the remedies that are on by default, and so must repeat nothing.
    boolean repeats = seed % 2 == 1;
    RandomOrders orders = new RandomOrders(seed, repeats);
    try (Relay relay = new Relay(server.url(), orders)) {
      server.runJob(
          WORKERS,
          Stream.concat(
                  Clusters.QUICK_START.stream(),
                  Stream.of("spark.default.parallelism=" + 2 * WORKERS))
              .toList(),
          RandomJob.class,
          List.of(folder.toString(), "--slowWorkerPolicy=OFF", "--taillightUrl=" + relay.url()));
    }
    List<String> first = linesOf(folder, RandomJob.FIRST);
    List<Long> numbers =
        first.stream().map(line -> Long.valueOf(line.split(",")[0])).sorted().toList();
    JsonNode job = server.get("/api/jobs/" + orders.jobId());
    String fault = "";
    if (!numbers.equals(LongStream.range(0, RandomJob.RECORDS).boxed().toList())) {
      fault =
          "wrote %d records, %d of them distinct"
              .formatted(numbers.size(), numbers.stream().distinct().count());
    } else if (!first.equals(linesOf(folder, RandomJob.SECOND))) {
      fault = "gave the two readers of one collection different records";
    } else if (!job.path("recomputations").isEmpty() || orders.failedAttempts() > 0) {
      fault =
          "had %d failed attempts, and lost this output: %s"
              .formatted(orders.failedAttempts(), job.path("recomputations"));
    } else if (!repeats && RandomJob.callsIn(folder) != RandomJob.CALLS) {
      fault =
          "made %d calls where %d are needed".formatted(RandomJob.callsIn(folder), RandomJob.CALLS);
    }
    if (!fault.isEmpty()) {
      throw new IOException(
          "Seed %d %s. Its remedies: %s".formatted(seed, fault, orders.outcomes()));
    }
    Map<String, Integer> fired = new TreeMap<>();
    for (Remedy remedy : orders.outcomes()) {
      String moved = remedy.outcome().contains("was moved") ? " after a move" : "";
      fired.merge(remedy.action() + " " + remedy.state() + moved, 1, Integer::sum);
    }
    System.out.println("Seed " + seed + " is exact: " + fired);
    return fired;
  }

  private static List<String> linesOf(Path folder, String prefix) throws IOException {
    List<String> lines = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, prefix + "-*")) {
      for (Path file : files) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines.stream().sorted().toList();
  }
}
