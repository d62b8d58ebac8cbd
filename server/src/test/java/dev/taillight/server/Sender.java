package dev.taillight.server;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Submission;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Report;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Numbers the reports of one driver or worker. */
public final class Sender {
  public static final JobRef JOB = new JobRef("job-1", "count", "local", "eu");

  /** 2023-11-14T22:13:20Z. */
  public static final long START = 1_700_000_000_000L;

  private final JobRef job;
  private final String worker;
  private final String name = UUID.randomUUID().toString().replace("-", "");
  private long sequence;
  private long time = START;

  public Sender(JobRef job, String worker) {
    this.job = job;
    this.worker = worker;
  }

  public static Submission submission(long time) {
    return new Submission(
        time,
        "spark",
        "3.5",
        "2.77.0",
        false,
        List.of(
            new Step("Read", "Read", "", Step.Kind.READ, "Source", List.of()),
            new Step("Sum", "Sum", "", Step.Kind.COMPOSITE, "Sum", List.of()),
            new Step(
                "Sum/Group",
                "Group",
                "Sum",
                Step.Kind.GROUP_BY_KEY,
                "GroupByKey",
                List.of("Read"))),
        Map.of("input", "a.txt"),
        new LogLevels(LogLevel.INFO, Map.of("x.y", LogLevel.ERROR)));
  }

  public static JobStatus status(JobState state, long time) {
    return new JobStatus(state, time, "");
  }

  public static LogLine line(String message) {
    return new LogLine(
        START * 1000,
        LogType.WORKER,
        Severity.INFO,
        message,
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        Map.of(),
        null);
  }

  public Sender at(long time) {
    this.time = time;
    return this;
  }

  public Report running() {
    return updates(submission(time), status(JobState.RUNNING, time));
  }

  public Report updates(JobUpdate... updates) {
    return next(false, List.of(updates), List.of());
  }

  public Report lines(LogLine... lines) {
    return next(false, List.of(), List.of(lines));
  }

  public Report last(JobUpdate... updates) {
    return next(true, List.of(updates), List.of());
  }

  private Report next(boolean last, List<JobUpdate> updates, List<LogLine> lines) {
    return new Report(job, name, ++sequence, worker, time, last, updates, lines, 0);
  }
}
