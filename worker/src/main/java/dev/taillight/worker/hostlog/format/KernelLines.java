package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.Severity;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows the kernel's reports by their words, since syslog's files seldom keep the priority. */
final class KernelLines {
  private static final Pattern UPTIME = Pattern.compile("\\[ *+\\d++\\.\\d{6}] ?");

  private static final Pattern PANIC = Pattern.compile("Kernel panic - ");
  private static final Pattern KILL_OR_FAULT =
      Pattern.compile(
          "[Oo]ut of memory.{0,40}: Kill|^Killed process \\d|: segfault at |^traps: |NVRM: Xid ");
  private static final Pattern BUG =
      Pattern.compile("(?:watchdog: )?BUG: |kernel BUG at |Oops[: ]|general protection fault");
  private static final Pattern WARNING =
      Pattern.compile(
          "-++\\[ cut here ]|WARNING: (?:CPU: |at )|INFO: task .* blocked for|Call [Tt]race:"
              + "|.{1,32} invoked oom-killer:");
  private static final Pattern REPORT_DETAIL =
      Pattern.compile(
          "\\s|(?:CPU|Hardware name|Modules linked in|Workqueue|Tainted|Code|Stack|task|#PF|Oops"
              + "|Call [Tt]race|invalid opcode|[A-Z][A-Z0-9]{1,5}(?=: ++[0-9a-f]{4})):"
              + "|(?:pc|lr|sp|pstate|x\\d\\d?) ?: |PGD |\"echo 0 > |\\[<\\p{XDigit}++>]|</?[A-Z]++>"
              + "|(?:\\? )?[\\w.]++\\+0x\\p{XDigit}++/0x|Kernel Offset: |---\\[ end ");
  private static final String CUT_HERE = "[ cut here ]------------";

  private KernelLines() {}

  /** The text after the seconds since boot, or null if the kernel did not write the line. */
  static @Nullable String textOf(Line line) {
    Matcher uptime = UPTIME.matcher(line.text());
    if (uptime.lookingAt()) {
      return line.text().substring(uptime.end());
    }
    return line.program().equals("kernel") ? line.text() : null;
  }

  static Severity severityOf(String text) {
    if (PANIC.matcher(text).lookingAt()) {
      return Severity.CRITICAL;
    }
    if (BUG.matcher(text).lookingAt() || KILL_OR_FAULT.matcher(text).find()) {
      return Severity.ERROR;
    }
    return WARNING.matcher(text).lookingAt() ? Severity.WARNING : Severity.DEFAULT;
  }

  static boolean beginsReport(String text) {
    return Stream.of(PANIC, BUG, WARNING).anyMatch(start -> start.matcher(text).lookingAt());
  }

  static boolean continuesReport(String previous, String text) {
    return !previous.startsWith("---[ end ")
        && (previous.endsWith(CUT_HERE)
            || REPORT_DETAIL.matcher(text).lookingAt()
            || (text.startsWith("WARNING: CPU: ") && !previous.startsWith(" ")));
  }
}
