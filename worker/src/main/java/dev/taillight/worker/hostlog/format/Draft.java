package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;

/** An entry that further lines may still join. */
final class Draft {
  /** A longer trace goes on in a new entry. In ASCII, this and one more line fit an entry. */
  static final int LONGEST = 200 << 10;

  /** How much of a line its patterns see, which bounds their work. */
  private static final int EXAMINED = 1000;

  private final Line first;
  private final boolean statesSeverity;
  private final StringBuilder text;

  private Severity severity;
  private Trace trace;
  private String previous;

  /**
   * Begins an entry.
   *
   * @param statesSeverity whether the line had its program's own header, whose severity stands
   */
  Draft(Line first, boolean statesSeverity) {
    this.first = first;
    this.statesSeverity = statesSeverity;
    this.text = new StringBuilder(first.text());
    this.severity = first.severity();
    this.previous = examinedPartOf(first);
    this.trace =
        isKernels(first) && KernelLines.beginsReport(previous)
            ? Trace.KERNEL
            : Trace.begunBy(previous);
    raiseFor(first);
  }

  /** Takes a line that has no header of its program's, if it continues this entry. */
  boolean join(Line line) {
    String examined = examinedPartOf(line);
    boolean afterFailure = severity.isAtLeast(Severity.ERROR) || previous.contains("panic");
    Trace next = trace.next(previous, examined, afterFailure);
    if (next == null) {
      return false;
    }
    trace = next;
    previous = examined;
    text.append('\n').append(line.text());
    raiseFor(line);
    return true;
  }

  boolean hasRoomFor(Line line) {
    return text.length() + line.text().length() < LONGEST;
  }

  /** An entry that goes on with this one's trace, for a line that found no room here. */
  Draft sequel(Line line) {
    Trace next = trace.next(previous, examinedPartOf(line), false);
    Draft sequel = new Draft(line, false);
    if (next != null) {
      sequel.trace = next;
      sequel.severity = severity;
    }
    return sequel;
  }

  LogLine finish(LogType type) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == '\n') {
      end--;
    }
    return new LogLine(
        ChronoUnit.MICROS.between(Instant.EPOCH, first.time()),
        type,
        severity,
        text.substring(0, end),
        "",
        first.program(),
        "",
        "",
        "",
        "",
        "",
        first.fields(),
        null);
  }

  private void raiseFor(Line line) {
    Severity floor = isKernels(line) ? KernelLines.severityOf(previous) : trace.floor();
    if (!statesSeverity && floor.isAtLeast(severity)) {
      severity = floor;
    }
  }

  private static boolean isKernels(Line line) {
    return KernelLines.textOf(line) != null;
  }

  /** A line's two ends, which are what tells its kind. */
  private static String examinedPartOf(Line line) {
    String all = Objects.requireNonNullElse(KernelLines.textOf(line), line.text());
    return all.length() <= EXAMINED
        ? all
        : all.substring(0, EXAMINED / 2) + all.substring(all.length() - EXAMINED / 2);
  }
}
