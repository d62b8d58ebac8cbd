package dev.taillight.beam.job;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import dev.taillight.worker.delivery.Outbox;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Says once what is missing from a job's watching, and how to mend it. */
final class Shortcomings {
  private final Outbox outbox;
  private final Set<String> said = ConcurrentHashMap.newKeySet();

  Shortcomings(Outbox outbox) {
    this.outbox = outbox;
  }

  /** On the console and in the job's log. */
  void warn(String warning) {
    if (said.add(warning)) {
      Warnings.print(warning);
      log(Severity.WARNING, warning);
    }
  }

  /** In the job's log alone. */
  void log(Severity severity, String text) {
    outbox.add(LogLine.shortcoming(System.currentTimeMillis(), severity, text));
  }

  boolean hook(String loss, Runnable reach) {
    try {
      reach.run();
      return true;
    } catch (RuntimeException | LinkageError e) {
      warn(Warnings.misfit(loss, e));
      return false;
    }
  }
}
