package dev.taillight.worker.log;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.meter.WorkMeter;
import dev.taillight.worker.thread.OwnThreads;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A log call that has passed the level and the quota, and now needs its text. */
public final class OpenLine {
  /** The engines put these in the MDC themselves; the entry's own fields already say as much. */
  private static final Set<String> ENGINE_MDC = Set.of("mdc.taskName", "task_name", "flink-job-id");

  private final Outbox outbox;
  private final boolean logMdc;
  private final LogType type;
  private final Severity severity;
  private final String logger;
  private final String step;
  private final @Nullable WorkMeter meter;
  private final String thread;

  OpenLine(
      Outbox outbox,
      boolean logMdc,
      LogType type,
      Severity severity,
      String logger,
      String step,
      @Nullable WorkMeter meter) {
    this.outbox = outbox;
    this.logMdc = logMdc;
    this.type = type;
    this.severity = severity;
    this.logger = logger;
    this.step = step;
    this.meter = meter;
    this.thread = meter == null ? Long.toString(Thread.currentThread().getId()) : meter.thread();
  }

  /** Makes a message by calling user code, which may throw or log. */
  public static <T> String render(Function<T, @Nullable String> format, T source) {
    try {
      return String.valueOf(OwnThreads.nested(format, source));
    } catch (RuntimeException | StackOverflowError e) {
      return "[Formatting this message threw " + e.getClass().getName() + "]";
    }
  }

  /** Whether the MDC is wanted, and an entry of it under this key. */
  public boolean keepsMdc(String key) {
    return logMdc && !ENGINE_MDC.contains(key);
  }

  /** The part of an MDC that this line keeps, as a copy. */
  public Map<String, String> mdcOf(@Nullable Map<String, String> mdc) {
    if (mdc == null || mdc.isEmpty()) {
      return Map.of();
    }
    Map<String, String> kept = new TreeMap<>();
    mdc.forEach(
        (key, value) -> {
          if (key != null && value != null && keepsMdc(key)) {
            kept.put(key, value);
          }
        });
    return kept;
  }

  public void commit(
      long timeMillis, String message, @Nullable Throwable thrown, Map<String, String> mdc) {
    commitText(timeMillis, message, thrown == null ? "" : render(Failures::traceOf, thrown), mdc);
  }

  public void commitText(
      long timeMillis, String message, String exception, Map<String, String> mdc) {
    String stage = meter == null ? "" : meter.stage();
    String work = meter == null ? "" : meter.workItem();
    outbox.add(
        new LogLine(
            timeMillis * 1000,
            type,
            severity,
            message,
            exception,
            logger,
            thread,
            step,
            stage,
            work,
            "",
            mdc,
            null));
  }
}
