package dev.taillight.store.block;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry as the text columns of a segment. A column that is not set is null. */
@SuppressWarnings("EnumOrdinal") // Only a place in an array.
public final class Row {
  static final String EMPTY_JSON = "{}";

  private static final int MAX_DEPTH = 100;
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNameLength(Integer.MAX_VALUE).build())
                  .streamWriteConstraints(
                      StreamWriteConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .build();

  private static final Column[] IN_RESOURCE_LABELS =
      Column.IN_RESOURCE_LABELS.toArray(Column[]::new);
  private static final Column[] IN_PAYLOAD = Column.IN_PAYLOAD.toArray(Column[]::new);

  private static final int COLUMNS = Column.ALL.size();

  private final @Nullable String[] cells = new String[COLUMNS];

  /** An entry that has nothing but one column's value. */
  public static LogEntry entryWith(Column column, @Nullable String value) {
    return new Row().set(column, value).toEntry(Instant.EPOCH, Instant.EPOCH);
  }

  /** The strings in a JSON column's value. */
  public static List<String> textsIn(String json) {
    List<String> texts = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(json)) {
      while (parser.nextToken() != null) {
        if (parser.hasToken(JsonToken.VALUE_STRING)) {
          texts.add(parser.getText());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return texts;
  }

  /** The columns in {@link Column#ORIGIN}, but for the destinations. */
  static Row ofOrigin(LogEntry entry) {
    return new Row()
        .set(Column.PROJECT, entry.project())
        .set(Column.LOG_NAME, entry.logName())
        .set(Column.RESOURCE_TYPE, entry.resource().type())
        .split(entry.resource().labels(), IN_RESOURCE_LABELS, Column.RESOURCE_LABELS)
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
    return payload == null ? row : row.split(payload, IN_PAYLOAD, Column.JSON_PAYLOAD);
  }

  @Nullable String get(Column column) {
    return cells[column.ordinal()];
  }

  Row set(Column column, @Nullable String value) {
    cells[column.ordinal()] = value;
    return this;
  }

  /** The entry, with the fields of unset columns absent. */
  LogEntry toEntry(Instant timestamp, Instant receiveTimestamp) {
    return toEntry(timestamp, receiveTimestamp, new HashMap<>());
  }

  /** Takes the labels that other rows had, by their JSON, which is then not parsed again. */
  LogEntry toEntry(
      Instant timestamp, Instant receiveTimestamp, Map<String, Map<String, String>> labels) {
    Map<String, Object> payload = with(parse(Column.JSON_PAYLOAD), IN_PAYLOAD);
    return new LogEntry(
        getOr(Column.LOG_NAME, ""),
        new Resource(
            getOr(Column.RESOURCE_TYPE, ""),
            with(new HashMap<>(labelsIn(Column.RESOURCE_LABELS, labels)), IN_RESOURCE_LABELS)),
        timestamp,
        receiveTimestamp,
        Severity.valueOf(getOr(Column.SEVERITY, Severity.DEFAULT.name())),
        getOr(Column.INSERT_ID, ""),
        labelsIn(Column.LABELS, labels),
        get(Column.TEXT_PAYLOAD),
        payload.isEmpty() && get(Column.JSON_PAYLOAD) == null ? null : payload,
        parse(Column.OTHER_FIELDS));
  }

  private String getOr(Column column, String otherwise) {
    return Objects.requireNonNullElse(get(column), otherwise);
  }

  private Row split(Map<String, ?> map, Column[] own, Column rest) {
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
    Stream.of(own)
        .filter(column -> get(column) != null)
        .forEach(column -> left.remove(column.key()));
    return set(rest, toJson(left));
  }

  private Map<String, String> labelsIn(Column column, Map<String, Map<String, String>> known) {
    return known.computeIfAbsent(getOr(column, EMPTY_JSON), _ -> Map.copyOf(parse(column)));
  }

  @SuppressWarnings("unchecked") // The column was written from a map of this type.
  private <V> Map<String, V> parse(Column column) {
    String json = getOr(column, EMPTY_JSON);
    try {
      return json.equals(EMPTY_JSON) ? new HashMap<>() : JSON.readValue(json, HashMap.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <M extends Map<String, ? super String>> M with(M map, Column[] own) {
    for (Column column : own) {
      String value = get(column);
      if (value != null) {
        map.put(column.key(), value);
      }
    }
    return map;
  }

  private static String toJson(Map<String, ?> map) {
    try {
      return map.isEmpty() ? EMPTY_JSON : JSON.writeValueAsString(map);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "An entry nests more than " + MAX_DEPTH + " levels deep. Flatten its payload.", e);
    }
  }
}
