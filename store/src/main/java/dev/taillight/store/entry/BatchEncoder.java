package dev.taillight.store.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.model.entry.LogEntry;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a batch in the form that the write-ahead log holds and {@link BatchDecoder} reads. A short
 * string, a label map or a resource is written once and then named by its number.
 */
final class BatchEncoder {
  static final int NULL = 0;
  static final int FALSE = 1;
  static final int TRUE = 2;
  static final int LONG = 3;
  static final int DOUBLE = 4;
  static final int LIST = 5;
  static final int MAP = 6;
  static final int LONG_STRING = 7;
  static final int NEW_STRING = 8;

  /** The tag of the first string written. Later ones follow on. */
  static final int KNOWN_STRING = 9;

  private static final int LONGEST_SHARED_STRING = 256;
  private static final int MAX_DEPTH = 100;

  private final Map<String, Integer> strings = new HashMap<>();
  private final IdentityHashMap<Object, Integer> labelMaps = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Integer> resources = new IdentityHashMap<>();
  private byte[] bytes = new byte[1024];
  private int size;

  private BatchEncoder() {}

  static byte[] encode(@Nullable BatchId id, List<LogEntry> entries) {
    BatchEncoder out = new BatchEncoder();
    out.value(id == null ? null : id.sender(), 0);
    out.number(id == null ? 0 : id.sequence());
    out.number(entries.size());
    entries.forEach(out::entry);
    return Arrays.copyOf(out.bytes, out.size);
  }

  private void entry(LogEntry entry) {
    string(entry.logName());
    if (isNew(resources, entry.resource())) {
      string(entry.resource().type());
      value(entry.resource().labels(), 0);
    }
    time(entry.timestamp());
    time(entry.receiveTimestamp());
    number(entry.severity().number() / 100);
    longString(entry.insertId());
    if (isNew(labelMaps, entry.labels())) {
      value(entry.labels(), 0);
    }
    value(entry.textPayload(), 0);
    value(entry.jsonPayload(), 0);
    value(entry.otherFields(), 0);
  }

  /** Writes the value's number, which for a new one is the count of those before it. */
  private boolean isNew(IdentityHashMap<Object, Integer> known, Object value) {
    int next = known.size();
    Integer number = known.putIfAbsent(value, next);
    number(number == null ? next : number);
    return number == null;
  }

  private void time(Instant time) {
    number(time.getEpochSecond());
    number(time.getNano());
  }

  private void value(@Nullable Object value, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "An entry nests more than " + MAX_DEPTH + " levels deep. Flatten its payload.");
    }
    if (value instanceof String text) {
      string(text);
    } else if (value == null) {
      number(NULL);
    } else if (value instanceof Map<?, ?> map) {
      number(MAP);
      number(map.size());
      map.forEach(
          (key, member) -> {
            string(key.toString());
            value(member, depth + 1);
          });
    } else if (value instanceof List<?> list) {
      number(LIST);
      number(list.size());
      list.forEach(element -> value(element, depth + 1));
    } else if (value instanceof Boolean flag) {
      number(flag ? TRUE : FALSE);
    } else if (value instanceof Long || value instanceof Integer) {
      number(LONG);
      number(((Number) value).longValue());
    } else if (value instanceof Number fraction) {
      number(DOUBLE);
      number(Double.doubleToLongBits(fraction.doubleValue()));
    } else {
      throw new IllegalArgumentException(
          "An entry holds a " + value.getClass().getName() + ", which is not a JSON value.");
    }
  }

  private void string(String text) {
    if (text.length() > LONGEST_SHARED_STRING) {
      longString(text);
      return;
    }
    Integer known = strings.get(text);
    if (known == null) {
      strings.put(text, strings.size());
      number(NEW_STRING);
      utf8(text);
    } else {
      number(KNOWN_STRING + (long) known);
    }
  }

  private void longString(String text) {
    number(LONG_STRING);
    utf8(text);
  }

  private void utf8(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    number(utf8.length);
    reserve(utf8.length);
    System.arraycopy(utf8, 0, bytes, size, utf8.length);
    size += utf8.length;
  }

  /** Unsigned LEB128. */
  private void number(long number) {
    reserve(10);
    long rest = number;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + more));
    }
  }
}
