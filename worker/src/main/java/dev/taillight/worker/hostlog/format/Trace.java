package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.Severity;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an entry's lines have been so far, which decides whether the next line belongs to it. */
enum Trace {
  NONE(Severity.DEFAULT),
  /** Between klog's {@code key=<} and its {@code >}. */
  KLOG_VALUE(Severity.DEFAULT),
  GO_PANIC(Severity.CRITICAL),
  GO_DUMP(Severity.WARNING),
  JAVA(Severity.ERROR),
  PYTHON_FRAMES(Severity.ERROR),
  PYTHON_RAISED(Severity.ERROR),
  PYTHON_CHAINED(Severity.ERROR),
  KERNEL(Severity.DEFAULT);

  private static final String TRACEBACK = "Traceback (most recent call last):";
  private static final Pattern PYTHON_CHAIN =
      Pattern.compile("During handling of the above exception|The above exception was the direct");

  private static final Pattern JAVA_FRAME = Pattern.compile("\\s*+at [\\w$./@<>-]++\\(");
  private static final Pattern JAVA_DETAIL =
      Pattern.compile("Caused by: |Suppressed: |\\.\\.\\. \\d++ (?:more|common frames)");

  private static final Pattern PANIC = Pattern.compile("panic: |fatal error: |SIG[A-Z]{3,4}: ");
  private static final Pattern GOROUTINE = Pattern.compile("goroutine \\d++ [^\\[]*+\\[.*]:$");
  private static final Pattern GO_DETAIL =
      Pattern.compile(
          "[\\w./*()\\[\\]{}%-]+\\([^()]*+\\)$|\\S+\\.(?:go|s):\\d|created by |\\[signal"
              + " |PC=0x|runtime stack:|\\w{2,6} ++0x\\p{XDigit}++$|\\.\\.\\..* elided|exit status"
              + " \\d|-----$");

  private final Severity floor;

  Trace(Severity floor) {
    this.floor = floor;
  }

  /** The least severity of such an entry, where its program stated none. */
  Severity floor() {
    return floor;
  }

  static Trace begunBy(String text) {
    if (text.endsWith("=<")) {
      return KLOG_VALUE;
    }
    if (text.endsWith(TRACEBACK)) {
      return PYTHON_FRAMES;
    }
    if (begins(PANIC, text)) {
      return GO_PANIC;
    }
    return begins(GOROUTINE, text) ? GO_DUMP : NONE;
  }

  /**
   * The state after {@code text}, or null if that begins another entry.
   *
   * @param afterFailure whether the entry tells of a failure, which a goroutine dump then explains
   */
  @Nullable Trace next(String previous, String text, boolean afterFailure) {
    boolean blank = text.isBlank();
    boolean indented = !blank && Character.isWhitespace(text.charAt(0));
    return switch (this) {
      case NONE -> {
        if (begins(JAVA_FRAME, text)) {
          yield JAVA;
        }
        yield afterFailure && begins(GOROUTINE, text) ? GO_DUMP : stayIf(indented);
      }
      case KLOG_VALUE -> text.startsWith(" >") || text.startsWith(">") ? afterValue(text) : this;
      case GO_PANIC, GO_DUMP ->
          stayIf(blank || indented || begins(GOROUTINE, text) || begins(GO_DETAIL, text));
      case JAVA -> stayIf(indented || begins(JAVA_FRAME, text) || begins(JAVA_DETAIL, text));
      case PYTHON_FRAMES -> blank || indented ? this : PYTHON_RAISED;
      case PYTHON_RAISED -> begins(PYTHON_CHAIN, text) ? PYTHON_CHAINED : stayIf(blank || indented);
      case PYTHON_CHAINED -> text.equals(TRACEBACK) ? PYTHON_FRAMES : stayIf(blank);
      case KERNEL -> stayIf(KernelLines.continuesReport(previous, text));
    };
  }

  private static Trace afterValue(String closingLine) {
    return closingLine.endsWith("=<") ? KLOG_VALUE : NONE;
  }

  private @Nullable Trace stayIf(boolean continues) {
    return continues ? this : null;
  }

  private static boolean begins(Pattern pattern, String text) {
    return pattern.matcher(text).lookingAt();
  }
}
