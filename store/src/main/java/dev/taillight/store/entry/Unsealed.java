package dev.taillight.store.entry;

import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;

/** The batches of one file of the write-ahead log, in memory. One thread adds; any may read. */
final class Unsealed {
  private final long number;
  private final Deque<Batch> batches = new ConcurrentLinkedDeque<>();
  private final AtomicLong weight = new AtomicLong();

  Unsealed(long number) {
    this.number = number;
  }

  long number() {
    return number;
  }

  long weight() {
    return weight.get();
  }

  void add(Batch batch) {
    batches.add(batch);
    weight.addAndGet(batch.weight());
  }

  /** The batches so far, in the order written. */
  List<Batch> batches() {
    return List.copyOf(batches);
  }

  /** Each sender's highest sequence. */
  Map<String, Long> sequences() {
    Map<String, Long> highest = new HashMap<>();
    for (Batch batch : batches) {
      BatchId id = batch.id();
      if (id != null) {
        highest.merge(id.sender(), id.sequence(), Math::max);
      }
    }
    return highest;
  }
}
