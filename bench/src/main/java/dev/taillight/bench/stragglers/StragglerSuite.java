package dev.taillight.bench.stragglers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.bench.Flags;
import dev.taillight.bench.Parallel;
import dev.taillight.bench.Relay;
import dev.taillight.bench.ServerProcess;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Real jobs with planted faults, whose findings are held against what their own code wrote down.
 */
public final class StragglerSuite {
  private static final String USAGE =
      "stragglers [--seed N] [--only REGEX] [--record FOLDER], or stragglers --replay FOLDER";

  private final ServerProcess server;
  private final Optional<Path> recordings;
  private final Score score = new Score();

  private StragglerSuite(ServerProcess server, Optional<Path> recordings) {
    this.server = server;
    this.recordings = recordings;
  }

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Flags flags = new Flags(arguments, USAGE);
    StragglerSuite suite = new StragglerSuite(server, flags.text("--record").map(Path::of));
    Optional<String> replay = flags.text("--replay");
    if (replay.isPresent()) {
      Recording.allIn(Path.of(replay.get())).forEach(suite::print);
    } else {
      suite.runLive(flags);
    }
    System.out.println(suite.score);
  }

  /**
   * Two clusters whose work only waits run side by side. One that computes has the machine alone.
   */
  private void runLive(Flags flags) throws IOException, InterruptedException {
    server.start();
    Map<Boolean, List<List<Scenario>>> byComputing =
        Plan.of(flags.number("--seed", 1)).stream()
            .map(group -> group.stream().filter(scenario -> flags.allow(scenario.name())).toList())
            .filter(group -> !group.isEmpty())
            .sorted(Comparator.comparingInt(group -> -group.size()))
            .collect(Collectors.partitioningBy(group -> group.getFirst().setting().computing()));
    runAll(byComputing.getOrDefault(false, List.of()), 2);
    runAll(byComputing.getOrDefault(true, List.of()), 1);
  }

  private void runAll(List<List<Scenario>> groups, int atOnce)
      throws IOException, InterruptedException {
    Parallel.run(
        atOnce, groups.stream().<Callable<Boolean>>map(group -> () -> runGroup(group)).toList());
  }

  private boolean runGroup(List<Scenario> group) throws IOException, InterruptedException {
    Setting setting = group.getFirst().setting();
    Path folder = server.folder().resolve("runs");
    Recorder recorder = new Recorder();
    try (Relay relay = new Relay(server.url(), recorder)) {
      List<String> options =
          new ArrayList<>(
              List.of(
                  folder.toString(),
                  group.stream().map(Scenario::name).collect(Collectors.joining(",")),
                  "--taillightUrl=" + relay.url()));
      options.addAll(setting.options());
      Process jobs =
          server.startJob(
              setting.engine(), Setting.WORKERS, setting.conf(), SuiteJobs.class, options);
      try {
        for (Scenario scenario : group) {
          Path truth = folder.resolve(scenario.name()).resolve(SuiteJobs.TRUTH);
          while (!Files.exists(truth)) {
            if (jobs.waitFor(200, TimeUnit.MILLISECONDS) && !Files.exists(truth)) {
              throw new IOException(
                  scenario.name()
                      + " failed. The commands said:\n"
                      + Files.readString(server.folder().resolve("output")));
            }
          }
          keep(
              Wire.decode(Files.readAllBytes(truth), Truth.class),
              recorder.arrivalsOf(scenario.name()));
        }
        return jobs.waitFor() == 0;
      } finally {
        jobs.destroy();
      }
    }
  }

  private void keep(Truth truth, List<Recording.Arrival> arrivals) throws IOException {
    List<Straggler> found = new ArrayList<>();
    for (JsonNode straggler :
        server.get("/api/jobs/" + arrivals.getFirst().report().job().id()).path("stragglers")) {
      found.add(
          (Straggler)
              Wire.decode(
                  Wire.encode(((ObjectNode) straggler).put("type", "straggler")), JobUpdate.class));
    }
    Recording recording = new Recording(truth, arrivals, found);
    if (recordings.isPresent()) {
      recording.writeTo(recordings.get());
    }
    print(recording);
  }

  private synchronized void print(Recording recording) {
    System.out.println(score.add(recording));
  }
}
