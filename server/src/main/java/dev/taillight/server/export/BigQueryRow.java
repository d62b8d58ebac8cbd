package dev.taillight.server.export;

import com.google.common.base.Splitter;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.entry.EntryJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An entry as Cloud Logging lays it out in BigQuery.
 *
 * @param values by column name, with a map for each record
 */
record BigQueryRow(Map<String, Object> values, BigQueryColumn columns) {
  private static final int DEEPEST = 13;
  private static final int LONGEST_NAME = 128;
  private static final Set<String> FREE_FORM =
      Set.of("jsonPayload", "protoPayload", "labels", "resource.labels");
  private static final Set<String> INTEGERS =
      Set.of(
          "httpRequest.status",
          "httpRequest.requestSize",
          "httpRequest.responseSize",
          "httpRequest.cacheFillBytes",
          "sourceLocation.line",
          "split.index",
          "split.totalSplits");

  /**
   * @throws BigQueryColumn.Mismatch if no table could hold it
   */
  static BigQueryRow of(LogEntry entry) {
    Map<String, Object> fields = EntryJson.fieldsOf(entry);
    BigQueryColumn columns = BigQueryColumn.newRecord();
    return new BigQueryRow(recordOf(fields, "", false, 0, columns), columns);
  }

  /** Lower case, with an underscore for all that is no letter or digit. */
  static String plain(String key) {
    String name = key.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_").replaceFirst("^_+", "");
    return name.substring(0, Math.min(LONGEST_NAME, name.length()));
  }

  private static Map<String, Object> recordOf(
      Map<?, ?> members, String path, boolean freeForm, int depth, BigQueryColumn into) {
    if (depth > DEEPEST) {
      throw new BigQueryColumn.Mismatch("The entry nests more than 13 levels.");
    }
    Map<String, Object> values = new LinkedHashMap<>();
    members.forEach((key, member) -> {
      String own = path.isEmpty() ? key.toString() : path + "." + key;
      String name =
          freeForm
              ? (key.equals("@type") ? "_type" : plain(key.toString()))
              : columnOf(own, key.toString(), member);
      BigQueryColumn holder = BigQueryColumn.newRecord();
      Object value = valueOf(member, name, own, freeForm || FREE_FORM.contains(own), depth, holder);
      if (value != null) {
        if (name.isEmpty() || values.put(name, value) != null) {
          throw new BigQueryColumn.Mismatch(
              "The key %s gives no column name of its own.".formatted(own));
        }
        into.absorb(holder);
      }
    });
    return values;
  }

  /** A payload with a type has a column named for that. */
  private static String columnOf(String path, String key, @Nullable Object value) {
    if (!path.endsWith("Payload")
        || !(value instanceof Map<?, ?> payload)
        || !(payload.get("@type") instanceof String type)) {
      return key;
    }
    List<String> parts = Splitter.on('.').splitToList(type.substring(type.lastIndexOf('/') + 1));
    return plain(
        key
            + "_"
            + String.join(
                "_",
                parts.subList(
                    Math.max(0, parts.size() - (type.endsWith(".AuditLog") ? 1 : 2)),
                    parts.size())));
  }

  /** Null for what has no value, and so no type. Its column is added to the holder. */
  private static @Nullable Object valueOf(
      @Nullable Object value,
      String name,
      String path,
      boolean freeForm,
      int depth,
      BigQueryColumn holder) {
    if (value instanceof List<?> list) {
      if (list.stream().anyMatch(List.class::isInstance)) {
        throw new BigQueryColumn.Mismatch("%s is a list of lists.".formatted(path));
      }
      BigQueryColumn single = BigQueryColumn.newRecord();
      List<Object> elements = new ArrayList<>();
      list.forEach(element ->
          Optional.ofNullable(valueOf(element, name, path, freeForm, depth, single))
              .ifPresent(elements::add));
      single.fields().values().forEach(column -> holder.add(name, column.asRepeated()));
      return elements.isEmpty() ? null : elements;
    } else if (value instanceof Map<?, ?> map) {
      BigQueryColumn fields = BigQueryColumn.newRecord();
      Map<String, Object> members = recordOf(map, path, freeForm, depth + 1, fields);
      if (members.isEmpty()) {
        return null;
      }
      holder.add(name, fields);
      return members;
    } else if (value == null) {
      return null;
    }
    boolean latency = path.equals("httpRequest.latency");
    boolean time = path.equals("timestamp") || path.equals("receiveTimestamp");
    holder.add(
        name,
        BigQueryColumn.of(
            time
                ? "TIMESTAMP"
                : INTEGERS.contains(path)
                    ? "INTEGER"
                    : latency || value instanceof Number
                        ? "FLOAT"
                        : value instanceof Boolean ? "BOOLEAN" : "STRING"));
    if (latency) {
      return Double.valueOf(value.toString().replace("s", ""));
    }
    // BigQuery refuses a time with more than six digits past the second.
    return time ? Instant.parse(value.toString()).truncatedTo(ChronoUnit.MICROS).toString() : value;
  }
}
