package dev.taillight.store.entry;

import java.time.Instant;
import java.util.Collection;
import java.util.function.Function;

/** The times from {@code first} to {@code last}, both included. */
record TimeRange(Instant first, Instant last) {
  static final TimeRange ALL = new TimeRange(Instant.MIN, Instant.MAX);

  /** The range of some items, of which there is at least one. */
  static <T> TimeRange of(Collection<T> items, Function<T, Instant> timeOf) {
    Instant first = Instant.MAX;
    Instant last = Instant.MIN;
    for (T item : items) {
      Instant time = timeOf.apply(item);
      first = time.isBefore(first) ? time : first;
      last = time.isAfter(last) ? time : last;
    }
    return new TimeRange(first, last);
  }

  boolean contains(Instant time) {
    return !time.isBefore(first) && !time.isAfter(last);
  }

  boolean overlaps(TimeRange other) {
    return !first.isAfter(other.last) && !last.isBefore(other.first);
  }
}
