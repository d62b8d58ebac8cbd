package dev.taillight.server.google;

import com.google.protobuf.Timestamp;
import com.google.protobuf.util.Timestamps;
import dev.taillight.server.error.ApiException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The times that a call asks about: from its start, up to but not including its end. */
record TimeSpan(Optional<Instant> start, Optional<Instant> end) {
  private static final long LATEST_MILLIS = Timestamps.toMillis(Timestamps.MAX_VALUE);

  /** Takes null for a bound that was not given. */
  static TimeSpan of(@Nullable Timestamp start, @Nullable Timestamp end) {
    return new TimeSpan(bound("startTime", start), bound("endTime", end));
  }

  /** A forecast may lie past the last time that a timestamp can hold. */
  static Timestamp timestamp(long millis) {
    return Timestamps.fromMillis(Math.clamp(millis, 0, LATEST_MILLIS));
  }

  boolean contains(long millis) {
    Instant time = Instant.ofEpochMilli(millis);
    return start.filter(time::isBefore).isEmpty() && end.map(time::isBefore).orElse(true);
  }

  private static Optional<Instant> bound(String name, @Nullable Timestamp time) {
    if (time != null && !Timestamps.isValid(time)) {
      throw ApiException.invalid(name + " must be a time within the years 1 to 9999.");
    }
    return Optional.ofNullable(time)
        .map(given -> Instant.ofEpochSecond(given.getSeconds(), given.getNanos()));
  }
}
