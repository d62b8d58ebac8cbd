package dev.taillight.worker.hostlog.format;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times, and fills in a missing zone or year. What is not a real time gives null. */
record Times(ZoneId zone, Instant now) {
  static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?";
  private static final String LOCAL = "\\d{4}-\\d\\d-\\d\\d[T ]" + CLOCK;
  private static final String OFFSET = "Z|[+-]\\d\\d:?\\d\\d";

  /** RFC 3339, where the zone may be missing or, as journalctl has it, lack its colon. */
  static final String DATED = LOCAL + "(?:" + OFFSET + ")?";

  private static final Pattern DATED_PARTS = Pattern.compile("(" + LOCAL + ")(" + OFFSET + ")?");

  // The server counts nanoseconds since 1970 in a long.
  private static final Instant LATEST = Instant.parse("2262-01-01T00:00:00Z");

  @Nullable Instant dated(String text) {
    Matcher parts = DATED_PARTS.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      LocalDateTime local = LocalDateTime.parse(parts.group(1).replace(' ', 'T'));
      return inRange(
          parts.group(2) == null ? inZone(local) : local.toInstant(ZoneOffset.of(parts.group(2))));
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The time in whichever year puts it nearest to now. */
  @Nullable Instant yearless(int month, int day, String clock) {
    try {
      MonthDay date = MonthDay.of(month, day);
      LocalTime time = LocalTime.parse(clock);
      int thisYear = now.atZone(zone).getYear();
      int reach = month == 2 && day == 29 ? 4 : 1;
      Instant nearest = null;
      for (int year = thisYear - reach; year <= thisYear + reach; year++) {
        if (date.isValidYear(year)) {
          Instant candidate = inZone(date.atYear(year).atTime(time));
          nearest = nearest == null ? candidate : nearer(nearest, candidate);
        }
      }
      return nearest;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Kubernetes documents seconds and writes milliseconds. As seconds, 1e11 is the year 5138. */
  static @Nullable Instant sinceEpoch(double count) {
    long micros = Math.round(count * (count < 1e11 ? 1e6 : 1e3));
    return inRange(Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000));
  }

  /** When clocks go back, an hour's times come twice. */
  private Instant inZone(LocalDateTime local) {
    ZonedDateTime zoned = local.atZone(zone);
    return nearer(zoned.toInstant(), zoned.withLaterOffsetAtOverlap().toInstant());
  }

  private Instant nearer(Instant one, Instant other) {
    long millis = now.toEpochMilli();
    return Math.abs(one.toEpochMilli() - millis) <= Math.abs(other.toEpochMilli() - millis)
        ? one
        : other;
  }

  private static @Nullable Instant inRange(Instant time) {
    return time.isAfter(Instant.EPOCH) && time.isBefore(LATEST) ? time : null;
  }
}
