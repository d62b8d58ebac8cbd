package dev.taillight.bench.stragglers;

import dev.taillight.analysis.straggler.Detector;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * All that the server was told in one run, without log lines, and what it found.
 *
 * @param found the live server's findings, to compare a replay with
 */
record Recording(Truth truth, List<Arrival> arrivals, List<Straggler> found) {
  private static final String SUFFIX = ".json.gz";

  /** A report, and when it came on a monotonic clock. */
  record Arrival(long millis, Report report) {}

  /**
   * A run played again.
   *
   * @param first the first finding for each work item, whether or not it stood
   */
  record Replay(JobSnapshot job, Map<String, Straggler> first) {}

  Replay replay() {
    JobSnapshot job = new JobSnapshot(arrivals.getFirst().report().job());
    Detector detector = new Detector();
    Map<String, Straggler> first = new LinkedHashMap<>();
    long clock = 0;
    for (Arrival arrival : arrivals) {
      Report report = arrival.report();
      clock = report.fromDriver() ? report.time() : clock;
      report.updates().forEach(job::apply);
      for (JobUpdate found : detector.take(job, report, clock, arrival.millis()).updates()) {
        job.apply(found);
        if (found instanceof Straggler straggler) {
          first.putIfAbsent(straggler.workItem(), straggler);
        }
      }
    }
    return new Replay(job, first);
  }

  void writeTo(Path folder) throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(
            Files.newOutputStream(
                Files.createDirectories(folder).resolve(truth.scenario() + SUFFIX)))) {
      out.write(Wire.encode(this));
    }
  }

  static List<Recording> allIn(Path folder) throws IOException {
    List<Recording> recordings = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(SUFFIX)).sorted().toList()) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
          recordings.add(Wire.decode(in.readAllBytes(), Recording.class));
        }
      }
    }
    return recordings;
  }
}
