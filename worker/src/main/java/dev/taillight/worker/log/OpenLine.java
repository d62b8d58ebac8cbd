package dev.taillight.worker.log;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.meter.WorkMeter;
import dev.taillight.worker.thread.OwnThreads;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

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
      @Nullable WorkMeter meter,
      long threadId) {
    this.outbox = outbox;
    this.logMdc = logMdc;
    this.type = type;
    this.severity = severity;
    this.logger = logger;
    this.step = step;
    this.meter = meter;
    this.thread = meter == null ? Long.toString(threadId) : meter.thread();
  }

  /** Makes a message by calling user code, which may throw or log. */
  public static <T> String render(Function<T, @Nullable String> format, T source) {
    try {
      return String.valueOf(OwnThreads.nested(format, source));
    } catch (Throwable e) {
      return "[Formatting this message threw " + e.getClass().getName() + "]";
    }
  }

  /** Adds one entry of an MDC to {@code kept}, if this line wants it. */
  public void keep(@Nullable Object key, @Nullable Object value, Map<String, String> kept) {
    if (logMdc && key instanceof String name && value != null && !ENGINE_MDC.contains(name)) {
      kept.put(name, value instanceof String text ? text : render(Object::toString, value));
    }
  }

  /** The part of an MDC that this line keeps, as a copy. */
  public Map<String, String> mdcOf(@Nullable Map<?, ?> mdc) {
    if (mdc == null || mdc.isEmpty()) {
      return Map.of();
    }
    Map<String, String> kept = new TreeMap<>();
    mdc.forEach((key, value) -> keep(key, value, kept));
    return Collections.unmodifiableMap(kept);
  }

  /** The same of the calling thread's MDC in SLF4J, for a call that brings none. */
  public Map<String, String> currentMdc() {
    try {
      return logMdc ? mdcOf(MDC.getCopyOfContextMap()) : Map.of();
    } catch (Throwable e) {
      // SLF4J's own jars clash, which a job message says. The line is worth more than its MDC.
      return Map.of();
    }
  }

  boolean goesTo(Outbox other) {
    return outbox == other;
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
