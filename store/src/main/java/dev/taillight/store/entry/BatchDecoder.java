package dev.taillight.store.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BatchEncoder} wrote, and weighs it. The bytes have passed their checksum. */
final class BatchDecoder {
  /** About what a value takes in memory beside its text. */
  private static final int VALUE_OVERHEAD = 16;

  private static final List<Severity> SEVERITIES = List.of(Severity.values());

  private final ByteBuffer in;
  private final List<Shared<String>> strings = new ArrayList<>();
  private final List<Shared<Map<String, String>>> labelMaps = new ArrayList<>();
  private final List<Shared<Resource>> resources = new ArrayList<>();
  private long size;
  private long values;

  /** A value that counts toward the size of each entry that names it. */
  private record Shared<T>(T value, long size) {}

  private BatchDecoder(ByteBuffer in) {
    this.in = in;
  }

  static Batch decode(ByteBuffer bytes) {
    return new BatchDecoder(bytes).batch();
  }

  private Batch batch() {
    String sender = (String) value();
    long sequence = number();
    List<LogEntry> entries = new ArrayList<>();
    long largest = 0;
    for (long left = number(); left > 0; left--) {
      long before = size;
      entries.add(entry());
      largest = Math.max(largest, size - before);
    }
    return new Batch(
        sender == null ? null : new BatchId(sender, sequence),
        entries,
        TimeRange.of(entries, LogEntry::timestamp),
        size + values * VALUE_OVERHEAD,
        largest);
  }

  private LogEntry entry() {
    values += 8; // The entry itself and its times.
    return new LogEntry(
        string(),
        shared(resources, () -> new Resource(string(), map())),
        Instant.ofEpochSecond(number(), number()),
        Instant.ofEpochSecond(number(), number()),
        SEVERITIES.get((int) number()),
        string(),
        shared(labelMaps, this::map),
        (String) value(),
        mapOrNull(),
        map());
  }

  private <T> T shared(List<Shared<T>> known, Supplier<T> read) {
    int number = (int) number();
    return number < known.size() ? recall(known, number) : remember(known, read);
  }

  private <T> T recall(List<Shared<T>> known, int number) {
    Shared<T> shared = known.get(number);
    size += shared.size();
    return shared.value();
  }

  private <T> T remember(List<Shared<T>> known, Supplier<T> read) {
    long before = size;
    T value = read.get();
    known.add(new Shared<>(value, size - before));
    return value;
  }

  private String string() {
    return (String) requireNonNull(value());
  }

  private <V> Map<String, V> map() {
    return requireNonNull(mapOrNull());
  }

  @SuppressWarnings("unchecked") // The encoder wrote a map of this type here.
  private <V> @Nullable Map<String, V> mapOrNull() {
    return (Map<String, V>) value();
  }

  private @Nullable Object value() {
    values++;
    size += 2;
    int tag = (int) number();
    return switch (tag) {
      case BatchEncoder.NULL -> null;
      case BatchEncoder.FALSE -> false;
      case BatchEncoder.TRUE -> true;
      case BatchEncoder.LONG -> Long.valueOf(payloadNumber());
      case BatchEncoder.DOUBLE -> Double.valueOf(Double.longBitsToDouble(payloadNumber()));
      case BatchEncoder.LIST -> elements();
      case BatchEncoder.MAP -> members();
      case BatchEncoder.LONG_STRING -> utf8();
      case BatchEncoder.NEW_STRING -> remember(strings, this::utf8);
      default -> recall(strings, tag - BatchEncoder.KNOWN_STRING);
    };
  }

  private List<@Nullable Object> elements() {
    List<@Nullable Object> list = new ArrayList<>();
    for (long left = number(); left > 0; left--) {
      list.add(value());
    }
    return Collections.unmodifiableList(list);
  }

  private Map<String, @Nullable Object> members() {
    Map<String, @Nullable Object> map = new HashMap<>();
    boolean hasNull = false;
    for (long left = number(); left > 0; left--) {
      String key = string();
      Object member = value();
      hasNull |= member == null;
      map.put(key, member);
    }
    // The copy is a third of the size, but cannot hold null.
    return hasNull ? Collections.unmodifiableMap(map) : Map.copyOf(map);
  }

  private String utf8() {
    int length = (int) number();
    String text = new String(in.array(), in.arrayOffset() + in.position(), length, UTF_8);
    in.position(in.position() + length);
    size += length;
    return text;
  }

  private long payloadNumber() {
    size += 4;
    return number();
  }

  private long number() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }
}
