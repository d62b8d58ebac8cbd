package dev.taillight.server.job;

import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.wire.Report;
import dev.taillight.server.error.ApiException;
import java.util.regex.Pattern;

/** What a report must satisfy beyond being well-formed JSON. */
final class ReportRules {
  private static final Pattern SENDER = Pattern.compile("[A-Za-z0-9]{1,64}");

  /** The last time that fits a long in nanoseconds, in the year 2262. */
  private static final long MAX_MICROS = Long.MAX_VALUE / 1000;

  private ReportRules() {}

  static void check(Report report) {
    require(
        SENDER.matcher(report.sender()).matches(), "its sender must be 1 to 64 letters and digits");
    require(report.sequence() > 0, "its sequence must count from 1");
    require(!report.job().project().isEmpty(), "its job must name a project");
    requireMillis(report.time());
    report.updates().forEach(ReportRules::checkTimes);
    for (LogLine line : report.lines()) {
      require(
          line.timeMicros() >= 0 && line.timeMicros() <= MAX_MICROS,
          "a line's time must be in microseconds since 1970");
    }
  }

  /** Checks the times that Google's API shows, where one out of range would spoil a whole list. */
  private static void checkTimes(JobUpdate update) {
    switch (update) {
      case Submission submission -> requireMillis(submission.time());
      case JobStatus status -> requireMillis(status.time());
      case Stage stage -> requireMillis(Math.max(stage.startTime(), stage.endTime()));
      case WorkItem item -> {
        requireMillis(item.startTime());
        requireMillis(item.endTime());
      }
      case Straggler straggler -> requireMillis(straggler.detectedTime());
      default -> {}
    }
  }

  private static void requireMillis(long time) {
    require(time >= 0 && time <= MAX_MICROS / 1000, "its times must be in milliseconds since 1970");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw ApiException.invalid("The report is malformed: " + rule + ".");
    }
  }
}
