package dev.taillight.beam.job;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import dev.taillight.worker.delivery.LineCleaner;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.thread.OwnThreads;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The {@code job-message} log, which a submitter who waits for the job also sees on the console.
 */
final class JobMessages {
  private static final int KEPT_FOR_LATER = 1000;
  private static final int LONGEST_PRINTED = 2000;

  private final Outbox outbox;
  private final LineCleaner cleaner;
  private final Deque<String> unprinted = new ArrayDeque<>();

  private boolean printing;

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
    boolean warning = line.severity().isAtLeast(Severity.WARNING);
    String headline =
        cleaner
            .clean(line.message().split("\\R\\s+at ", 2)[0], LONGEST_PRINTED)
            .replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    String severity = warning ? line.severity() + ": " : "";
    print(Instant.ofEpochMilli(line.timeMicros() / 1000) + ": " + severity + headline);
  }

  synchronized void startPrinting() {
    printing = true;
    while (!unprinted.isEmpty()) {
      print(unprinted.remove());
    }
  }

  private synchronized void print(String text) {
    if (printing) {
      OwnThreads.quietly(() -> System.err.println(text));
    } else if (unprinted.size() < KEPT_FOR_LATER) {
      unprinted.add(text);
    }
  }
}
