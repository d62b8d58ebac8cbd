package dev.taillight.store.entry;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entry as the text columns of a segment. A column that is not set is null. */
final class Row {
  static final String EMPTY_JSON = "{}";

  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNameLength(Integer.MAX_VALUE).build())
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .build();

  private final Map<Column, String> cells = new EnumMap<>(Column.class);

  /** The columns in {@link Column#ORIGIN}. */
  static Row ofOrigin(LogEntry entry) {
    return new Row()
        .set(Column.PROJECT, entry.project())
        .set(Column.LOG_NAME, entry.logName())
        .set(Column.RESOURCE_TYPE, entry.resource().type())
        .split(entry.resource().labels(), Column.IN_RESOURCE_LABELS, Column.RESOURCE_LABELS)
        .set(Column.LABELS, toJson(entry.labels()));
  }

  /** The columns in {@link Column#NOT_ORIGIN}. */
  static Row ofRest(LogEntry entry) {
    Row row =
        new Row()
            .set(Column.SEVERITY, entry.severity().name())
            .set(Column.INSERT_ID, entry.insertId())
            .set(Column.TEXT_PAYLOAD, entry.textPayload())
            .set(Column.OTHER_FIELDS, toJson(entry.otherFields()));
    Map<String, Object> payload = entry.jsonPayload();
    return payload == null ? row : row.split(payload, Column.IN_PAYLOAD, Column.JSON_PAYLOAD);
  }

  @Nullable String get(Column column) {
    return cells.get(column);
  }

  Row set(Column column, @Nullable String value) {
    if (value != null) {
      cells.put(column, value);
    }
    return this;
  }

  /** The entry, with the fields of unset columns absent. */
  LogEntry toEntry(Instant timestamp, Instant receiveTimestamp) {
    Map<String, Object> payload = join(Column.IN_PAYLOAD, Column.JSON_PAYLOAD);
    return new LogEntry(
        cells.getOrDefault(Column.LOG_NAME, ""),
        new Resource(
            cells.getOrDefault(Column.RESOURCE_TYPE, ""),
            join(Column.IN_RESOURCE_LABELS, Column.RESOURCE_LABELS)),
        timestamp,
        receiveTimestamp,
        Severity.valueOf(cells.getOrDefault(Column.SEVERITY, Severity.DEFAULT.name())),
        cells.getOrDefault(Column.INSERT_ID, ""),
        join(Set.of(), Column.LABELS),
        get(Column.TEXT_PAYLOAD),
        payload.isEmpty() && get(Column.JSON_PAYLOAD) == null ? null : payload,
        join(Set.of(), Column.OTHER_FIELDS));
  }

  private Row split(Map<String, ?> map, Set<Column> own, Column rest) {
    int taken = 0;
    for (Column column : own) {
      if (map.get(column.key()) instanceof String text) {
        set(column, text);
        taken++;
      }
    }
    if (taken == map.size()) {
      return set(rest, EMPTY_JSON);
    }
    Map<String, ?> left = new HashMap<>(map);
    own.stream().filter(cells::containsKey).forEach(column -> left.remove(column.key()));
    return set(rest, toJson(left));
  }

  @SuppressWarnings("unchecked") // The column was written from a map of this type.
  private <V> Map<String, V> join(Set<Column> own, Column rest) {
    Map<String, Object> map = new HashMap<>();
    String json = cells.getOrDefault(rest, EMPTY_JSON);
    try {
      if (!json.equals(EMPTY_JSON)) {
        map = JSON.readValue(json, HashMap.class);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (Column column : own) {
      String value = get(column);
      if (value != null) {
        map.put(column.key(), value);
      }
    }
    return (Map<String, V>) map;
  }

  private static String toJson(Map<String, ?> map) {
    try {
      return map.isEmpty() ? EMPTY_JSON : JSON.writeValueAsString(map);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
