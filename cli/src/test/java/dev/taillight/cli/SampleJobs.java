package dev.taillight.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two runs of a job named "count", reported as a driver would: "old" is done, and "new" runs. */
final class SampleJobs {
  static final long START = 1_700_000_000_000L;
  static final int OLD_LINES = 2500;
  static final String ODD_STEP = "Par\"Do\\d(a.b)";

  private SampleJobs() {}

  /** The old job's lines have the time {@code oldLines}, which must be within the retention. */
  static void reportTo(String url, String token, long oldLines)
      throws IOException, InterruptedException {
    Straggler straggler =
        new Straggler(
            "7",
            "S1",
            "w2",
            "Sum/Group",
            Straggler.Cause.HOT_KEY,
            List.of(Straggler.Cause.STUCK_ELEMENT),
            START,
            true,
            9000,
            20_000,
            1000,
            19_000,
            new Straggler.HotKey("ab", 0.625, 5, ""),
            Map.of("keyShare", 0.625),
            "One key has most.",
            "Re-key the data.",
            "A.a\033[2J\nB.b\nC.c\nD.d\nE.e\nF.f\nG.g",
            false);
    List<LogLine> many =
        IntStream.range(0, OLD_LINES)
            .mapToObj(i -> line(oldLines, "Read", Severity.INFO, "line " + i + " é", ""))
            .toList();
    List<LogLine> few =
        List.of(
            line(
                "Sum/Group",
                Severity.ERROR,
                "Failed\nbadly",
                "java.io.IOException: no\n\tat A.b(A.java:1)\n"),
            line("Sum/Map", Severity.WARNING, "\033[2J\u009b0m\u202Eevil", ""),
            line("Summary", Severity.INFO, "summary", ""),
            line("sum", Severity.INFO, "lower case", ""),
            line(ODD_STEP, Severity.INFO, "odd", ""));
    for (Report report :
        List.of(
            report("old", START, List.of(new JobStatus(JobState.DONE, START + 75_000, "")), many),
            report(
                "new",
                START + 1000,
                List.of(
                    new JobStatus(JobState.RUNNING, START, ""),
                    new Stage(
                        "S0",
                        List.of("Read"),
                        List.of(),
                        1,
                        ExecutionState.SUCCEEDED,
                        START,
                        START),
                    new Stage(
                        "S\0331",
                        List.of("Sum/Group"),
                        List.of("S0"),
                        2,
                        ExecutionState.RUNNING,
                        START,
                        0),
                    straggler),
                few))) {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url + Protocol.REPORTS))
              .header("Authorization", "Bearer " + token)
              .POST(BodyPublishers.ofByteArray(Wire.encode(report)))
              .build();
      try (HttpClient client =
          HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
        assertThat(client.send(request, BodyHandlers.discarding()).statusCode()).isEqualTo(204);
      }
    }
  }

  private static Report report(String id, long time, List<JobUpdate> updates, List<LogLine> lines) {
    List<Step> steps =
        Stream.of("Read", "Sum", "Sum/Group", "Sum/Map", "Summary", "Summary/Map", "sum", ODD_STEP)
            .map(SampleJobs::step)
            .toList();
    Submission submission =
        new Submission(time, "spark", "", "", false, steps, Map.of(), LogLevels.DEFAULT);
    return new Report(
        new JobRef(id, "count", "local", "local"),
        id,
        1,
        "",
        time,
        false,
        Stream.concat(Stream.of(submission), updates.stream()).toList(),
        lines,
        0);
  }

  private static Step step(String id) {
    int slash = id.lastIndexOf('/');
    return new Step(
        id,
        id.substring(slash + 1),
        id.substring(0, Math.max(0, slash)),
        Step.Kind.OTHER,
        "",
        List.of());
  }

  private static LogLine line(String step, Severity severity, String message, String exception) {
    return line(START, step, severity, message, exception);
  }

  private static LogLine line(
      long time, String step, Severity severity, String message, String exception) {
    return new LogLine(
        time * 1000,
        LogType.WORKER,
        severity,
        message,
        exception,
        "",
        "",
        step,
        "",
        "",
        "w1",
        Map.of(),
        null);
  }
}
