package dev.taillight.worker.hostlog;

import dev.taillight.model.log.LogLine;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.log.WorkerLog;
import dev.taillight.worker.thread.OwnThreads;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Puts a host's lines into a worker's log. */
final class WorkerDestination implements Destination {
  private static final Duration SECURE_WAIT = Duration.ofMillis(500);

  /** The outbox takes a flush that runs out for a server that is away, so this one is patient. */
  private static final Duration FLUSH_WAIT = Duration.ofSeconds(10);

  private final WorkerLog log;
  private final Outbox outbox;

  private @Nullable Thread flush;

  WorkerDestination(WorkerLog log, Outbox outbox) {
    this.log = log;
    this.outbox = outbox;
  }

  @Override
  public void add(LogLine line) {
    log.add(line);
  }

  @Override
  public void warn(String message) {
    log.warnOnJob(message);
  }

  @Override
  public void secure() {
    // With the server away, the outbox writes its spool every second by itself.
    if (outbox.isServerAway() || (flush != null && flush.isAlive())) {
      return;
    }
    flush = OwnThreads.start("taillight-host-logs-flush", () -> outbox.flush(FLUSH_WAIT));
    try {
      flush.join(SECURE_WAIT.toMillis());
    } catch (InterruptedException e) {
      // Not restored, since it would close the files that this thread reads.
    }
  }
}
