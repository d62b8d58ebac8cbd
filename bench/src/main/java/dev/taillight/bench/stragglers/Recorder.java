package dev.taillight.bench.stragglers;

import dev.taillight.bench.Relay;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Submission;
import dev.taillight.model.wire.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Keeps each report in the order that the server takes it in. */
final class Recorder implements Relay.Tap {
  private final Map<String, List<Recording.Arrival>> byJobName = new HashMap<>();

  @Override
  public synchronized Relay.Answer take(Report report, Relay.Onward onward) throws IOException {
    byJobName
        .computeIfAbsent(report.job().name(), _ -> new ArrayList<>())
        .add(new Recording.Arrival(TimeUnit.NANOSECONDS.toMillis(System.nanoTime()), bare(report)));
    return onward.send();
  }

  synchronized List<Recording.Arrival> arrivalsOf(String jobName) {
    return List.copyOf(byJobName.getOrDefault(jobName, List.of()));
  }

  /** Without its lines and options, which name this machine's folders. */
  private static Report bare(Report report) {
    List<JobUpdate> updates =
        report.updates().stream()
            .map(update ->
                update instanceof Submission job
                    ? new Submission(
                        job.time(),
                        job.engine(),
                        job.engineVersion(),
                        job.beamVersion(),
                        job.streaming(),
                        job.steps(),
                        Map.of(),
                        job.levels())
                    : update)
            .toList();
    return new Report(
        report.job(),
        report.sender(),
        report.sequence(),
        report.worker(),
        report.time(),
        report.last(),
        updates,
        List.of(),
        0);
  }
}
