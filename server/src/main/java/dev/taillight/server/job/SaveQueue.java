package dev.taillight.server.job;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.job.JobUpdate;
import dev.taillight.store.job.JobStore;
import dev.taillight.store.job.JobSummary;
import dev.taillight.store.job.SenderMark;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One job's changes on their way to the disk. They are added under the job's lock and written
 * outside it, so reports that wait together share a commit. What fails to be written stays queued.
 */
final class SaveQueue {
  private final Map<UpdateKey, JobUpdate> updates = new LinkedHashMap<>();
  private final Map<String, SenderMark> senders = new HashMap<>();
  private @Nullable JobSummary summary;
  private long added;
  private long saved;
  private boolean writing;

  private record Group(
      long number, JobSummary summary, List<SenderMark> senders, List<JobUpdate> updates) {}

  synchronized void add(JobSummary latest, List<SenderMark> marks, List<JobUpdate> changes) {
    summary = latest;
    marks.forEach(mark -> senders.put(mark.sender(), mark));
    changes.forEach(update -> updates.put(UpdateKey.of(update), update));
    added++;
  }

  synchronized boolean isEmpty() {
    return saved == added;
  }

  /** Returns once all that was added before the call is on disk. */
  void flush(JobStore store) throws IOException {
    Group group = awaitTurn();
    if (group == null) {
      return;
    }
    try {
      store.save(group.summary(), group.senders(), group.updates());
      forget(group);
    } finally {
      endTurn();
    }
  }

  /** What the caller is to write, or null if another thread has written its part. */
  private synchronized @Nullable Group awaitTurn() throws InterruptedIOException {
    long wanted = added;
    try {
      while (writing && saved < wanted) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The server is stopping.");
    }
    if (saved >= wanted) {
      return null;
    }
    Group group =
        new Group(
            added,
            requireNonNull(summary),
            List.copyOf(senders.values()),
            List.copyOf(updates.values()));
    writing = true;
    return group;
  }

  private synchronized void forget(Group written) {
    written.senders().forEach(mark -> senders.remove(mark.sender(), mark));
    written.updates().forEach(update -> updates.remove(UpdateKey.of(update), update));
    saved = written.number();
  }

  private synchronized void endTurn() {
    writing = false;
    notifyAll();
  }
}
