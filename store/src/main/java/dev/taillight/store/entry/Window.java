package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps the first so many entries past a key, one for each key, from entries in any order. */
final class Window {
  private final Order order;
  private final @Nullable EntryKey after;
  private final int capacity;
  private final Comparator<EntryKey> keyOrder;
  private final TreeMap<EntryKey, Ranked> kept;

  private record Ranked(LogEntry entry, long rank) {}

  Window(Order order, @Nullable EntryKey after, int capacity) {
    this.order = order;
    this.after = after;
    this.capacity = capacity;
    keyOrder = order == Order.OLDEST_FIRST ? Comparator.naturalOrder() : Comparator.reverseOrder();
    kept = new TreeMap<>(keyOrder);
  }

  /** Of duplicates the one with the lowest rank is kept: the first that was stored. */
  static long rank(long fileNumber, int batch) {
    return (fileNumber << 24) + batch;
  }

  Order order() {
    return order;
  }

  @Nullable EntryKey after() {
    return after;
  }

  int capacity() {
    return capacity;
  }

  /** The times at which an entry could still get in. */
  TimeRange times() {
    Instant near = after == null ? null : after.time();
    Instant far = kept.size() < capacity ? null : kept.lastKey().time();
    Instant first = order == Order.OLDEST_FIRST ? near : far;
    Instant last = order == Order.OLDEST_FIRST ? far : near;
    return new TimeRange(first == null ? Instant.MIN : first, last == null ? Instant.MAX : last);
  }

  boolean hasRoomPast(EntryKey key) {
    return kept.size() < capacity || keyOrder.compare(key, kept.lastKey()) < 0;
  }

  void offer(LogEntry entry, long rank) {
    EntryKey key = EntryKey.of(entry);
    if (after == null || keyOrder.compare(key, after) > 0) {
      kept.merge(
          key,
          new Ranked(entry, rank),
          (old, offered) -> offered.rank() < old.rank() ? offered : old);
      if (kept.size() > capacity) {
        kept.pollLastEntry();
      }
    }
  }

  List<LogEntry> entries() {
    return kept.values().stream().map(Ranked::entry).toList();
  }
}
