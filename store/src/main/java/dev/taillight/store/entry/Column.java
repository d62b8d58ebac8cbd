package dev.taillight.store.entry;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A text column of a segment. A JSON column holds what is left of its map once the keys that have
 * columns of their own are taken out.
 */
enum Column {
  PROJECT(Kind.DERIVED, ""),
  LOG_NAME(Kind.TEXT, "logName"),
  RESOURCE_TYPE(Kind.TEXT, "resource.type"),
  JOB(Kind.TEXT, "resource.labels.job_id"),
  STEP(Kind.TEXT, "resource.labels.step_id"),
  RESOURCE_LABELS(Kind.JSON, "resource.labels"),
  LABELS(Kind.JSON, "labels"),
  SEVERITY(Kind.ENUM, "severity"),
  INSERT_ID(Kind.TEXT, "insertId"),
  TEXT_PAYLOAD(Kind.TEXT, "textPayload"),
  MESSAGE(Kind.TEXT, "jsonPayload.message"),
  EXCEPTION(Kind.TEXT, "jsonPayload.exception"),
  LOGGER(Kind.TEXT, "jsonPayload.logger"),
  THREAD(Kind.TEXT, "jsonPayload.thread"),
  STAGE(Kind.TEXT, "jsonPayload.stage"),
  WORK(Kind.TEXT, "jsonPayload.work"),
  WORKER(Kind.TEXT, "jsonPayload.worker"),
  PAYLOAD_JOB(Kind.TEXT, "jsonPayload.job"),
  PAYLOAD_STEP(Kind.TEXT, "jsonPayload.step"),
  JSON_PAYLOAD(Kind.JSON, "jsonPayload"),
  OTHER_FIELDS(Kind.JSON, "");

  static final Set<Column> ALL = range(PROJECT, OTHER_FIELDS);

  /** The columns that say where an entry is from. Many entries share their values. */
  static final Set<Column> ORIGIN = range(PROJECT, LABELS);

  static final Set<Column> NOT_ORIGIN = range(SEVERITY, OTHER_FIELDS);

  /** The keys of {@code resource.labels} that have columns. */
  static final Set<Column> IN_RESOURCE_LABELS = range(JOB, STEP);

  /** The keys of {@code jsonPayload} that have columns, for when their value is a string. */
  static final Set<Column> IN_PAYLOAD = range(MESSAGE, PAYLOAD_STEP);

  enum Kind {
    TEXT,
    ENUM,
    JSON,
    DERIVED
  }

  private final Kind kind;
  private final String sql = name().toLowerCase(Locale.ROOT);

  @SuppressWarnings("ImmutableEnumChecker") // From List.of.
  private final List<String> path;

  Column(Kind kind, String path) {
    this.kind = kind;
    this.path = path.isEmpty() ? List.of() : List.of(path.split("\\."));
  }

  /** The one column that holds the field at this path, or null if it is spread over several. */
  static @Nullable Column holding(List<String> field) {
    Column best = OTHER_FIELDS;
    for (Column column : ALL) {
      if (column.path.size() > field.size() && startsWith(column.path, field)) {
        return null;
      }
      boolean holds =
          column.kind == Kind.JSON ? startsWith(field, column.path) : field.equals(column.path);
      if (holds && column.path.size() > best.path.size()) {
        best = column;
      }
    }
    return best;
  }

  Kind kind() {
    return kind;
  }

  String sql() {
    return sql;
  }

  /** The column's key in the map that it was taken out of. */
  String key() {
    return path.get(path.size() - 1);
  }

  private static boolean startsWith(List<String> path, List<String> prefix) {
    return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
  }

  private static Set<Column> range(Column first, Column last) {
    return Collections.unmodifiableSet(EnumSet.range(first, last));
  }
}
