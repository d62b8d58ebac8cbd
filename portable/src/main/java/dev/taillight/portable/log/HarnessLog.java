package dev.taillight.portable.log;

import dev.taillight.model.job.Sdk;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.portable.job.PythonLevels;
import dev.taillight.worker.Agents;
import dev.taillight.worker.JobSettings;
import dev.taillight.worker.WorkerAgent;
import dev.taillight.worker.log.WorkerLog;
import dev.taillight.worker.meter.WorkMeter;
import dev.taillight.worker.step.StepFinder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.beam.model.fnexecution.v1.BeamFnApi.LogEntry;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.cache.Cache;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.cache.CacheBuilder;
import org.jspecify.annotations.Nullable;

/** Files what one harness says under its step and work item, within the worker's quota. */
public final class HarnessLog {
  /**
   * Entries may come after their bundle has ended, and a stateful stage has a bundle for each key.
   */
  private static final int BUNDLES_KEPT = 10_000;

  private static final int LONGEST_LAST_WORDS = 500;
  private static final Place NOWHERE = new Place("", "", Map.of());

  private final JobSettings settings;
  private final Sdk.Language language;
  private final StepFinder steps;
  private final Optional<WorkerLog> log;
  private final Cache<String, Place> places =
      CacheBuilder.newBuilder().maximumSize(BUNDLES_KEPT).build();

  private volatile boolean working;
  private volatile String lastWords = "";

  private record Place(String stage, String work, Map<String, String> stepsByTransform) {}

  public HarnessLog(JobSettings settings, Sdk.Language language) {
    this.settings = settings;
    this.language = language;
    this.steps = new StepFinder(settings.steps());
    this.log = Agents.find(settings.job().id()).map(WorkerAgent::log);
  }

  public StepFinder steps() {
    return steps;
  }

  public LogLevels firstLevels() {
    return settings.levels();
  }

  public LogLevels levels() {
    return log.map(WorkerLog::levels).orElse(settings.levels());
  }

  public void bundleBegan(
      String instruction, Map<String, String> stepsByTransform, @Nullable WorkMeter meter) {
    places.put(
        instruction,
        new Place(
            meter == null ? "" : meter.stage(),
            meter == null ? "" : meter.workItem(),
            stepsByTransform));
    working = true;
  }

  /** From our own Python, whose loggers have the job's levels. */
  public void add(PythonRecord record) {
    add(
        record.micros(),
        PythonLevels.severityOf(record.level()),
        record.logger(),
        record.thread(),
        record.message(),
        record.trace(),
        record.instruction(),
        record.transform());
  }

  /** From the Fn API. Only Python applies the levels itself. */
  public void add(LogEntry entry) {
    LogLevel level =
        switch (entry.getSeverity()) {
          case TRACE -> LogLevel.TRACE;
          case DEBUG -> LogLevel.DEBUG;
          case WARN -> LogLevel.WARN;
          case ERROR, CRITICAL -> LogLevel.ERROR;
          default -> LogLevel.INFO;
        };
    if (language != Sdk.Language.PYTHON
        && !levels().levelOf(entry.getLogLocation()).admits(level)) {
      return;
    }
    Severity severity =
        switch (entry.getSeverity()) {
          case CRITICAL -> Severity.CRITICAL;
          case NOTICE -> Severity.NOTICE;
          // Python's levels below DEBUG.
          case UNSPECIFIED -> language == Sdk.Language.PYTHON ? Severity.DEBUG : Severity.DEFAULT;
          default -> level.severity();
        };
    long micros =
        entry.hasTimestamp()
            ? entry.getTimestamp().getSeconds() * 1_000_000 + entry.getTimestamp().getNanos() / 1000
            : now();
    // Python has the trace at the message's end too.
    String trace = entry.getTrace();
    int copy = trace.isBlank() ? -1 : entry.getMessage().lastIndexOf("\n" + trace.stripTrailing());
    add(
        micros,
        severity,
        entry.getLogLocation(),
        entry.getThread(),
        copy < 0 ? entry.getMessage() : entry.getMessage().substring(0, copy),
        trace,
        entry.getInstructionId(),
        entry.getTransformId());
  }

  /** What the process wrote itself, which no step can be told of. */
  public void printed(String stream, Severity severity, String text) {
    if (!text.isEmpty()) {
      add(now(), severity, stream, "", text, "", "", "");
    }
  }

  public void starting(String message) {
    notice(LogType.WORKER_STARTUP, LogPurpose.SUPPORTABILITY, Severity.INFO, message);
  }

  /** Tells of an end that nobody asked for, and returns that for the work item's failure. */
  public String died(String how) {
    String words =
        lastWords.startsWith("panic")
                || lastWords.startsWith("Fatal")
                || lastWords.startsWith("fatal")
            ? lastWords.lines().findFirst().orElse("")
            : lastWords.lines().reduce((earlier, later) -> later).orElse("");
    String message =
        "The SDK harness "
            + how
            + (words.isEmpty()
                ? ""
                : " Its last error: "
                    + words.substring(0, Math.min(LONGEST_LAST_WORDS, words.length())));
    notice(LogType.SYSTEM, LogPurpose.SYSTEM, Severity.ERROR, message);
    if (!working) {
      notice(LogType.WORKER_STARTUP, LogPurpose.SUPPORTABILITY, Severity.ERROR, message);
    }
    return message;
  }

  /** For a harness that is not our own Python. */
  public void explainLimits(boolean isLogging) {
    if (language == Sdk.Language.PYTHON) {
      log.ifPresent(worker ->
          worker.warnOnJob(
              isLogging
                  ? "The harness is not Taillight's own, so lines are lost if your code removes"
                      + " its handler with logging.config, or logs over 10,000 faster than it"
                      + " sends them. Leave --environment_type out to keep them all."
                  : "The harness sends no logs, as under LOOPBACK, so your code's lines stay in"
                      + " the process that runs it and the log levels do not apply. Leave"
                      + " --environment_type out to have them here."));
    }
  }

  private void add(
      long micros,
      Severity severity,
      String logger,
      String thread,
      String message,
      String trace,
      String instruction,
      String transform) {
    Place place = Objects.requireNonNullElse(places.getIfPresent(instruction), NOWHERE);
    boolean error = severity.isAtLeast(Severity.ERROR);
    String step = place.stepsByTransform().getOrDefault(transform, "");
    if (error) {
      lastWords = (trace.isEmpty() ? message : trace).strip();
    }
    LogLine line =
        new LogLine(
            micros,
            working ? LogType.WORKER : LogType.WORKER_STARTUP,
            severity,
            message,
            trace,
            logger,
            thread,
            step.isEmpty() && error ? steps.ofPythonError(message + trace).orElse("") : step,
            place.stage(),
            place.work(),
            "",
            Map.of(),
            working ? null : LogPurpose.SUPPORTABILITY);
    log.ifPresentOrElse(
        worker -> worker.add(line), () -> System.err.println(message + "\n" + trace));
  }

  private void notice(LogType type, LogPurpose purpose, Severity severity, String message) {
    log.ifPresent(worker -> worker.notice(type, purpose, severity, message));
  }

  private static long now() {
    return System.currentTimeMillis() * 1000;
  }
}
