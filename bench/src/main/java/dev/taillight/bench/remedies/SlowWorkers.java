package dev.taillight.bench.remedies;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.bench.Flags;
import dev.taillight.bench.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The time that a job loses to one slow worker, on stock Spark and with Taillight's remedies. */
public final class SlowWorkers {
  private record Trial(Case fault, Contender contender) {
    String name() {
      return fault.name() + "/" + contender;
    }

    Trial baseline() {
      return new Trial(fault.healthy(), Contender.STOCK);
    }
  }

  private final ServerProcess server;
  private final Clusters clusters;

  private SlowWorkers(ServerProcess server, Clusters clusters) {
    this.server = server;
    this.clusters = clusters;
  }

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Flags flags = new Flags(arguments, "remedies [--runs N] [--only REGEX] [--clusters N]");
    SlowWorkers benchmark =
        new SlowWorkers(server, new Clusters(server, flags.number("--clusters", 1)));
    List<Trial> trials =
        Case.pairwise().stream()
            .flatMap(fault ->
                Stream.concat(
                    Stream.of(Contender.values()).map(each -> new Trial(fault, each)),
                    Stream.of(new Trial(fault.healthy(), Contender.RESTART))))
            .filter(trial -> flags.allow(trial.name()))
            .flatMap(trial -> Stream.of(trial.baseline(), trial))
            .distinct()
            .toList();
    server.start();
    Map<Trial, Times> times = benchmark.time(trials, flags.number("--runs", 3));
    times.forEach((trial, own) ->
        System.out.printf(
            Locale.ROOT,
            "%s: %.1f s lost; %s%n",
            trial.name(),
            own.median() - times.getOrDefault(trial.baseline(), own).median(),
            own));
  }

  /** Goes through all trials once before it repeats any, so that none has a quiet hour alone. */
  private Map<Trial, Times> time(List<Trial> trials, int rounds)
      throws IOException, InterruptedException {
    List<Callable<Double>> runs = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      trials.forEach(trial -> runs.add(() -> runOnce(trial)));
    }
    List<Double> seconds = clusters.runAll(runs);
    Map<Trial, Times> times = new LinkedHashMap<>();
    for (int run = 0; run < seconds.size(); run++) {
      times
          .computeIfAbsent(trials.get(run % trials.size()), _ -> new Times(new ArrayList<>()))
          .seconds()
          .add(seconds.get(run));
    }
    return times;
  }

  private double runOnce(Trial trial) throws IOException, InterruptedException {
    Case fault = trial.fault();
    Path folder = Files.createTempDirectory(server.folder(), "run-");
    String jobName = folder.getFileName().toString();
    List<String> conf = new ArrayList<>(Clusters.QUICK_START);
    conf.add("spark.default.parallelism=" + fault.parts());
    conf.addAll(trial.contender().conf());
    List<String> arguments =
        new ArrayList<>(List.of(folder.toString(), fault.name(), "--jobName=" + jobName));
    arguments.addAll(trial.contender().options());
    clusters.runTimed(
        fault.workers(), conf, ThreeStages.class, arguments, SlowedWorker.checkInsFile(folder));
    double seconds = Double.parseDouble(Files.readString(folder.resolve(ThreeStages.SECONDS)));
    System.out.println(
        String.format(Locale.ROOT, "  %s took %.1f s", trial.name(), seconds)
            + (trial.contender().isWatched()
                ? remediesOf(idOf(jobName), SlowedWorker.firstCheckIn(folder))
                : ""));
    return seconds;
  }

  private String idOf(String name) throws IOException {
    for (JsonNode job : server.get("/api/jobs?limit=100").path("jobs")) {
      if (job.path("name").asText().equals(name)) {
        return job.path("id").asText();
      }
    }
    throw new IOException("The server has no job " + name + ".");
  }

  private String remediesOf(String id, long start) throws IOException {
    JsonNode job = server.get("/api/jobs/" + id);
    List<String> remedies = new ArrayList<>();
    for (JsonNode remedy : job.path("remedies")) {
      remedies.add(
          "%s %s %s at %d s"
              .formatted(
                  remedy.path("action").asText(),
                  remedy.path("worker").asText(),
                  remedy.path("state").asText(),
                  (remedy.path("time").asLong() - start) / 1000));
    }
    long backupMillis = 0;
    for (JsonNode backup : job.path("backups")) {
      backupMillis += backup.path("millis").asLong();
    }
    return String.format(
        Locale.ROOT,
        "; %d stragglers; backups added %.1f%% of work; remedies: %s",
        job.path("stragglers").size(),
        100.0 * (double) backupMillis / (double) neededMillis(id, job),
        remedies);
  }

  /** The time of the attempts that succeeded, counted as a backup's is. */
  private long neededMillis(String id, JsonNode job) throws IOException {
    long millis = 0;
    for (JsonNode stage : job.path("stages")) {
      for (JsonNode item :
          server
              .get("/api/jobs/" + id + "/stages/" + stage.path("id").asText() + "/workItems")
              .path("workItems")) {
        if (item.path("state").asText().equals("SUCCEEDED")) {
          millis += item.path("endTime").asLong() - item.path("startTime").asLong();
        }
      }
    }
    return millis;
  }
}
