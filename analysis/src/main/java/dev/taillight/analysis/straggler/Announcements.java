package dev.taillight.analysis.straggler;

import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stall;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The log lines that tell of findings, Dataflow's own warnings among them. */
final class Announcements {
  private static final String HOT_KEY_LOGGER =
      "org.apache.beam.runners.dataflow.worker.HotKeyLogger";
  private static final String STALL_LOGGER =
      "org.apache.beam.runners.dataflow.worker.DataflowOperationContext";

  private Announcements() {}

  /**
   * What is new in a finding: that it is there, that it has another cause, or that it is withdrawn.
   */
  static List<LogLine> of(JobSnapshot job, Straggler straggler, boolean moved, long now) {
    Optional<Straggler> known =
        job.find(Straggler.class, straggler.key()).filter(earlier -> !earlier.withdrawn());
    String subject =
        "stage %s: work item %s on %s"
            .formatted(straggler.stage(), straggler.workItem(), straggler.worker());
    List<LogLine> lines = new ArrayList<>();
    if (straggler.withdrawn()) {
      lines.add(
          LogLine.jobMessage(
              now,
              Severity.INFO,
              "Straggler withdrawn in "
                  + subject
                  + (moved ? " has been moved to another worker." : " has caught up.")));
    } else if (known.filter(earlier -> earlier.cause() == straggler.cause()).isEmpty()) {
      lines.add(
          LogLine.jobMessage(
              now,
              Severity.WARNING,
              "Straggler detected in %s, cause %s. %s %s"
                  .formatted(
                      subject, straggler.cause(), straggler.evidence(), straggler.advice())));
    }
    Straggler.HotKey key = straggler.hotKey();
    if (key != null && !straggler.withdrawn() && known.map(Straggler::hotKey).isEmpty()) {
      lines.add(warning(now, HOT_KEY_LOGGER, hotKey(straggler, key)));
    }
    if (!straggler.stack().isEmpty()
        && !straggler.withdrawn()
        && known.filter(earlier -> !earlier.stack().isEmpty()).isEmpty()) {
      job.find(Progress.class, straggler.workItem())
          .map(Progress::stall)
          .ifPresent(stall -> lines.add(lengthy(stall, now)));
    }
    return lines.stream()
        .map(line ->
            line.at(straggler.step(), straggler.stage(), straggler.workItem(), straggler.worker()))
        .toList();
  }

  /** Dataflow's warning of a call that does not return. */
  static LogLine lengthy(Stall stall, long now) {
    Duration time = Duration.ofMillis(stall.millis());
    String hours = time.toHours() == 0 ? "" : String.format(Locale.ROOT, "%02dh", time.toHours());
    return warning(
        now,
        STALL_LOGGER,
        String.format(
            Locale.ROOT,
            "Operation ongoing in step %s for at least %s%02dm%02ds without outputting or"
                + " completing in state %s in thread %s with id %d\n"
                + "%s",
            stall.step(),
            hours,
            time.toMinutesPart(),
            time.toSecondsPart(),
            stall.phase().name().toLowerCase(Locale.ROOT),
            stall.threadName(),
            stall.threadId(),
            stall.stack().lines().map(frame -> "  at " + frame).collect(Collectors.joining("\n"))));
  }

  private static String hotKey(Straggler straggler, Straggler.HotKey key) {
    boolean shown = !key.value().isEmpty();
    return "A hot key %swas detected in step '%s' with age of '%ds'. This is a symptom of key distribution being skewed. To fix, please inspect your data and pipeline to ensure that elements are evenly distributed across your key space.%s"
        .formatted(
            shown ? "'" + key.value() + "' " : "",
            straggler.step(),
            straggler.elapsedMillis() / 1000,
            shown
                ? ""
                : " If you want to log the plain-text key to Cloud Logging please re-run with the"
                    + " `hotKeyLoggingEnabled` pipeline option.");
  }

  private static LogLine warning(long time, String logger, String text) {
    return new LogLine(
        time * 1000,
        LogType.WORKER,
        Severity.WARNING,
        text,
        "",
        logger,
        "",
        "",
        "",
        "",
        "",
        Map.of(),
        LogPurpose.SUPPORTABILITY);
  }
}
