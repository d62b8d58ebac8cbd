package dev.taillight.beam.job;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import dev.taillight.worker.delivery.LineCleaner;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.thread.OwnThreads;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code job-message} log, which a submitter who waits for the job also sees on the console.
 */
final class JobMessages {
  static final Consumer<LogLine> CONSOLE =
      line ->
          OwnThreads.quietly(() ->
              System.err.println(
                  Instant.ofEpochMilli(line.timeMicros() / 1000)
                      + ": "
                      + (line.severity().isAtLeast(Severity.WARNING) ? line.severity() + ": " : "")
                      + line.message()));

  private static final int KEPT_FOR_LATER = 1000;
  private static final int LONGEST_PRINTED = 2000;

  /** Where Java's frames begin, or the paragraph with a Python or Go harness's trace. */
  private static final Pattern TRACE =
      Pattern.compile("\\R\\s+at |\n\n(?=Traceback \\(|(.*\n+){0,3}goroutine \\d)");

  private final Outbox outbox;
  private final LineCleaner cleaner;
  private final Deque<LogLine> unprinted = new ArrayDeque<>();

  private @Nullable Consumer<LogLine> submitter;

  JobMessages(Outbox outbox, LineCleaner cleaner) {
    this.outbox = outbox;
    this.cleaner = cleaner;
  }

  void add(long time, Severity severity, String text) {
    add(LogLine.jobMessage(time, severity, text));
  }

  void add(LogLine line) {
    outbox.add(line);
    print(line);
  }

  /** Shows a message on the console, now or once the submitter waits. */
  void print(LogLine line) {
    // The stack trace is in the entry. Step names and messages must not drive the terminal.

    String headline =
        cleaner
            .clean(TRACE.split(line.message(), 2)[0], LONGEST_PRINTED)
            .replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    show(LogLine.jobMessage(line.timeMicros() / 1000, line.severity(), headline));
  }

  synchronized void startPrinting(Consumer<LogLine> to) {
    submitter = to;
    while (!unprinted.isEmpty()) {
      to.accept(unprinted.remove());
    }
  }

  private synchronized void show(LogLine headline) {
    if (submitter != null) {
      submitter.accept(headline);
    } else if (unprinted.size() < KEPT_FOR_LATER) {
      unprinted.add(headline);
    }
  }
}
