package dev.taillight.query;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field of {@code LogEntry}, and the fields below it.
 *
 * @param defaulted whether the field is compared as its type's default when it is absent
 */
record Schema(String name, FieldType type, boolean defaulted, List<Schema> children) {
  static final Schema LOG_ENTRY =
      structure(
          "",
          fields(FieldType.TEXT, "logName"),
          message("resource", fields(FieldType.TEXT, "type"), fields(FieldType.LABELS, "labels")),
          fields(FieldType.SEVERITY, "severity"),
          fields(FieldType.TIMESTAMP, "timestamp receiveTimestamp"),
          fields(FieldType.LABELS, "labels"),
          fields(FieldType.JSON, "jsonPayload protoPayload"),
          fields(FieldType.TEXT, "textPayload insertId trace spanId"),
          fields(FieldType.BOOL, "traceSampled"),
          message(
              "operation",
              fields(FieldType.TEXT, "id producer"),
              fields(FieldType.BOOL, "first last")),
          message(
              "sourceLocation",
              fields(FieldType.TEXT, "file function"),
              fields(FieldType.INT64, "line")),
          message(
              "httpRequest",
              fields(
                  FieldType.TEXT,
                  "requestMethod requestUrl userAgent remoteIp serverIp referer protocol"),
              fields(FieldType.INT32, "status"),
              fields(FieldType.INT64, "requestSize responseSize cacheFillBytes"),
              fields(FieldType.DURATION, "latency"),
              fields(FieldType.BOOL, "cacheLookup cacheHit cacheValidatedWithOriginServer")),
          message(
              "metadata",
              fields(FieldType.JSON, "systemLabels"),
              fields(FieldType.LABELS, "userLabels")),
          message(
              "split", fields(FieldType.TEXT, "uid"), fields(FieldType.INT32, "index totalSplits")),
          message("errorGroups", fields(FieldType.TEXT, "id")));

  /** The field of this name below this one, or null if there can be none. */
  @Nullable Schema child(String key) {
    return switch (type) {
      case JSON -> new Schema(key, FieldType.JSON, false, List.of());
      case LABELS -> new Schema(key, FieldType.TEXT, false, List.of());
      default ->
          children.stream().filter(child -> sameName(child.name, key)).findAny().orElse(null);
    };
  }

  List<String> childNames() {
    return children.stream().map(Schema::name).toList();
  }

  /** Protocol-buffer fields answer to {@code logName}, {@code log_name} and {@code logname}. */
  static boolean sameName(String one, String other) {
    return one.replace("_", "").equalsIgnoreCase(other.replace("_", ""));
  }

  private static Stream<Schema> fields(FieldType type, String names) {
    return Arrays.stream(names.split(" "))
        .map(name -> new Schema(name, type, type.defaultValue() != null, List.of()));
  }

  @SafeVarargs
  private static Stream<Schema> message(String name, Stream<Schema>... children) {
    return Stream.of(structure(name, children));
  }

  @SafeVarargs
  private static Schema structure(String name, Stream<Schema>... children) {
    return new Schema(
        name, FieldType.MESSAGE, false, Stream.of(children).flatMap(each -> each).toList());
  }
}
