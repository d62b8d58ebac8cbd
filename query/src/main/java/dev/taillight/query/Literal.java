package dev.taillight.query;

import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value in a query. It takes the type of the field that it meets, so it is converted once to each
 * type that it can be. A comparison with any other type is false.
 */
public final class Literal {
  private static final Pattern DOUBLE =
      Pattern.compile("[-+]?(?:(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?|Infinity)|NaN");
  private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,19}");
  private static final Pattern DURATION =
      Pattern.compile("([-+]?\\d{1,19}(?:\\.\\d{1,19})?)(ns|us|ms|s|m|h)");
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([Tt].+)?");
  private static final long SECOND = 1_000_000_000;

  private final String text;
  private final String folded;
  private final @Nullable Double number;
  private final @Nullable Long integer;
  private final @Nullable Boolean bool;
  private final @Nullable Severity severity;
  private final @Nullable Instant time;
  private final @Nullable Duration duration;

  Literal(String text) {
    this.text = text;
    folded = Text.fold(text);
    number = parseDouble(text);
    integer = parseLong(text);
    bool = parseBoolean(folded);
    severity =
        Arrays.stream(Severity.values())
            .filter(each -> each.name().equalsIgnoreCase(text))
            .findAny()
            .orElse(null);
    time = parseTime(text, ZoneOffset.UTC);
    duration = parseDuration(text);
  }

  /** The value as a time, if it is one. */
  public @Nullable Instant time() {
    return time;
  }

  @Nullable Severity severity() {
    return severity;
  }

  /** What a text must hold for {@code text operator this} to be true. */
  Clue clue(Operator operator) {
    return operator == Operator.HAS || operator == Operator.EQUAL
        ? new Clue(
            List.of(folded),
            false,
            number == null && bool == null && duration == null && !text.equals("NULL_VALUE"),
            operator == Operator.HAS)
        : Clue.NONE;
  }

  boolean isInt32() {
    return integer != null && integer == integer.intValue();
  }

  /** Whether {@code value operator this} holds. */
  @SuppressWarnings("IfChainToSwitch") // A search calls this for each value, and most are text.
  boolean test(@Nullable Object value, Operator operator) {
    if (value instanceof String string) {
      return operator == Operator.HAS
          ? Text.fold(string).contains(folded)
          : operator.holds(Text.compare(Text.fold(string), folded));
    } else if (value == null) {
      return text.equals("NULL_VALUE") && operator.holdsUnordered(true);
    } else if (value instanceof Severity other) {
      return severity != null && operator.holds(other.compareTo(severity));
    } else if (value instanceof Instant other) {
      return time != null && operator.holds(other.compareTo(time));
    } else if (value instanceof Number other) {
      return number != null && testNumber(other.doubleValue(), operator, number);
    } else if (value instanceof FieldType.Whole other) {
      return integer != null && operator.holds(Long.compare(other.value(), integer));
    } else if (value instanceof Boolean other) {
      return bool != null && operator.holds(other.compareTo(bool));
    } else if (value instanceof Duration other) {
      return duration != null && operator.holds(other.compareTo(duration));
    }
    return operator == Operator.HAS && members(value).stream().anyMatch(this::isIn);
  }

  boolean isIn(@Nullable Object value) {
    return test(value, Operator.HAS);
  }

  static Collection<?> members(@Nullable Object structure) {
    if (structure instanceof Resource resource) {
      return List.of(resource.type(), resource.labels());
    }
    if (structure instanceof Map<?, ?> map) {
      return map.values();
    }
    return structure instanceof List<?> list ? list : List.of();
  }

  private static boolean testNumber(double left, Operator operator, double right) {
    if (Double.isNaN(left) || Double.isNaN(right)) {
      return operator.holdsUnordered(Double.isNaN(left) && Double.isNaN(right));
    }
    return operator.holds(left == right ? 0 : Double.compare(left, right)); // -0.0 equals 0.0.
  }

  static @Nullable Double parseDouble(String text) {
    return DOUBLE.matcher(text).matches() ? Double.valueOf(text) : null;
  }

  static @Nullable Boolean parseBoolean(String text) {
    return (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))
        ? Boolean.valueOf(text)
        : null;
  }

  static @Nullable Long parseLong(String text) {
    if (!INTEGER.matcher(text).matches()) {
      return null;
    }
    BigInteger value = new BigInteger(text);
    return value.bitLength() < Long.SIZE ? value.longValue() : null;
  }

  static @Nullable Duration parseDuration(String text) {
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    long unit =
        switch (parts.group(2)) {
          case "ns" -> 1;
          case "us" -> 1_000;
          case "ms" -> 1_000_000;
          case "s" -> SECOND;
          case "m" -> 60 * SECOND;
          default -> 3600 * SECOND;
        };
    BigInteger[] secondsAndNanos =
        new BigDecimal(parts.group(1))
            .multiply(BigDecimal.valueOf(unit))
            .toBigInteger()
            .divideAndRemainder(BigInteger.valueOf(SECOND));
    return secondsAndNanos[0].bitLength() < Long.SIZE - 1
        ? Duration.ofSeconds(secondsAndNanos[0].longValue(), secondsAndNanos[1].longValue())
        : null;
  }

  /** A date alone is its midnight in the zone. */
  static @Nullable Instant parseTime(String text, ZoneId zone) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      return parts.group(1) == null
          ? LocalDate.parse(text).atStartOfDay(zone).toInstant()
          : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException _) {
      return null;
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
