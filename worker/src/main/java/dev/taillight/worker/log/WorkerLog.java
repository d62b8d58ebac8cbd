package dev.taillight.worker.log;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.worker.JobSettings;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.meter.WorkMeter;
import dev.taillight.worker.step.StepFinder;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One job's lines on one worker: through the levels, then the quota, then into the outbox. */
public final class WorkerLog {
  private final Outbox outbox;
  private final StepFinder steps;
  private final boolean logMdc;
  private final Map<LogType, Quota> quotas = new EnumMap<>(LogType.class);

  private volatile LoggerRules rules;

  public WorkerLog(JobSettings settings, Outbox outbox) {
    this.outbox = outbox;
    this.steps = new StepFinder(settings.steps());
    this.logMdc = settings.logMdc();
    this.rules = new LoggerRules(settings.levels());
    for (LogType type : LogType.values()) {
      quotas.put(type, new Quota(settings.logQuota()));
    }
  }

  public LogLevels levels() {
    return rules.levels();
  }

  public void setLevels(LogLevels levels) {
    rules = new LoggerRules(levels);
  }

  /** Whether any logger takes calls at this level. */
  public boolean mayAdmit(LogLevel level) {
    return rules.lowest().admits(level);
  }

  public boolean insistsOn(String logger, LogLevel level, boolean silenced) {
    return rules.insistsOn(logger, level, silenced);
  }

  /**
   * Begins the calling thread's line, or returns null if it is below its level or over the quota.
   *
   * @param mark Beam's name for the transform that the thread is in
   */
  public @Nullable OpenLine open(
      String logger,
      LogLevel level,
      @Nullable Throwable thrown,
      @Nullable String mark,
      boolean pushesOutput,
      @Nullable WorkMeter meter) {
    LoggerRules.Rule rule = rules.of(logger);
    if (!rule.level().admits(level)) {
      return null;
    }
    String step = rule.type() == LogType.WORKER ? steps.ofCaller(mark, pushesOutput) : "";
    return open(rule, logger, level, thrown, step, meter, Thread.currentThread().getId());
  }

  /** Notes where the calling thread is now, for a line that another thread will begin. */
  public LineOpener openerForLater(
      @Nullable String mark, boolean pushesOutput, @Nullable WorkMeter meter) {
    LoggerRules now = rules;
    String step = steps.ofCaller(mark, pushesOutput);
    long thread = Thread.currentThread().getId();
    return (logger, level, thrown) -> {
      LoggerRules.Rule rule = now.of(logger);
      return rule.level().admits(level)
          ? open(rule, logger, level, thrown, step, meter, thread)
          : null;
    };
  }

  public boolean owns(OpenLine line) {
    return line.goesTo(outbox);
  }

  /** Logs a failure of user code, for an engine that does not. */
  public void failure(String step, @Nullable WorkMeter meter, Throwable thrown) {
    long thread = Thread.currentThread().getId();
    new OpenLine(outbox, logMdc, LogType.WORKER, Severity.ERROR, "", step, meter, thread)
        .commit(System.currentTimeMillis(), "Uncaught exception in a work item.", thrown, Map.of());
  }

  /** Adds a finished line that no log call made, such as one from a host's file. */
  public void add(LogLine line) {
    if (withinQuota(line.type(), line.severity(), line.step(), line.logger())) {
      outbox.add(line);
    }
  }

  /** Adds a line in Taillight's own words, which no quota holds back. */
  public void notice(LogType type, LogPurpose purpose, Severity severity, String message) {
    outbox.add(LogLine.notice(System.currentTimeMillis(), type, purpose, severity, message));
  }

  /** Says in a job message what is missing on this worker, and how to mend it. */
  public void warnOnJob(String message) {
    notice(
        LogType.JOB_MESSAGE,
        LogPurpose.SUPPORTABILITY,
        Severity.WARNING,
        "On worker " + outbox.worker() + ": " + message);
  }

  private @Nullable OpenLine open(
      LoggerRules.Rule rule,
      String logger,
      LogLevel level,
      @Nullable Throwable thrown,
      String callersStep,
      @Nullable WorkMeter meter,
      long thread) {
    LogType type = rule.type();
    String step = type == LogType.WORKER ? callersStep : "";
    if (type != LogType.WORKER && thrown != null) {
      // An engine logs the failure of user code, which belongs in the worker log under its step.
      step = steps.ofFailure(thrown);
      type = step.isEmpty() && !Failures.isUserCode(thrown) ? type : LogType.WORKER;
    }
    return withinQuota(type, level.severity(), step, logger)
        ? new OpenLine(outbox, logMdc, type, level.severity(), logger, step, meter, thread)
        : null;
  }

  private boolean withinQuota(LogType type, Severity severity, String step, String logger) {
    Quota quota = requireNonNull(quotas.get(type));
    long now = System.nanoTime();
    Quota.Verdict verdict = quota.take(now);
    if (verdict == Quota.Verdict.FIRST_OVER) {
      notice(type, LogPurpose.SUPPORTABILITY, Severity.WARNING, quota.throttlingMessage(type, now));
    }
    if (verdict == Quota.Verdict.ADMITTED
        || (severity.isAtLeast(Severity.ERROR) && quota.takeReserve(now))) {
      return true;
    }
    outbox.countThrottled(step, logger);
    return false;
  }
}
