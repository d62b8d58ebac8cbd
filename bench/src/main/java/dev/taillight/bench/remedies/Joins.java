package dev.taillight.bench.remedies;

import dev.taillight.bench.Flags;
import dev.taillight.bench.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A schema join with a hot key, plain and with {@code --joinFanout}. */
public final class Joins {
  private static final int WORKERS = 4;
  private static final int ORDERS = 960_000;

  private record Run(String name, int bytes, int hotPercent, boolean redistribute, String option) {}

  private static final String PLAIN = "--runner=SparkRunner";
  private static final String FANOUT = "--joinFanout";
  private static final List<Run> RUNS =
      List.of(
          new Run("skewed/plain", 100, 80, false, PLAIN),
          new Run("skewed/redistributed", 100, 80, true, PLAIN),
          new Run("skewed/fanout", 100, 80, false, FANOUT),
          new Run("even/plain", 100, 0, false, PLAIN),
          new Run("even/fanout", 100, 0, false, FANOUT),
          // The hot key has 1.5 GB, and an executor 1 GiB.
          new Run("huge/fanout", 2000, 80, false, FANOUT));

  private Joins() {}

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Flags flags = new Flags(arguments, "join [--runs N] [--only REGEX]");
    int runs = flags.number("--runs", 3);
    server.start();
    for (Run run : RUNS.stream().filter(each -> flags.allow(each.name())).toList()) {
      List<Double> times = new ArrayList<>();
      while (times.size() < runs) {
        Path seconds = Files.createTempFile(server.folder(), "seconds-", "");
        server.runJob(
            WORKERS,
            Clusters.QUICK_START,
            JoinJob.class,
            Stream.of(
                    seconds,
                    ORDERS,
                    run.bytes(),
                    run.hotPercent(),
                    run.redistribute(),
                    run.option())
                .map(String::valueOf)
                .toList());
        times.add(Double.valueOf(Files.readString(seconds)));
      }
      System.out.println(run.name() + ": " + new Times(times));
    }
  }
}
