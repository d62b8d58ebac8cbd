package dev.taillight.store.block;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A text column of a segment. A JSON column holds what is left of its map once the keys that have
 * columns of their own are taken out.
 */
public enum Column {
  PROJECT(Kind.DERIVED, ""),
  DESTINATIONS(Kind.DERIVED, ""),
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

  public static final Set<Column> ALL = range(PROJECT, OTHER_FIELDS);

  /** The columns that say where an entry is from. Many entries share their values. */
  static final Set<Column> ORIGIN = range(PROJECT, LABELS);

  static final Set<Column> NOT_ORIGIN = range(SEVERITY, OTHER_FIELDS);

  /** The keys of {@code resource.labels} that have columns. */
  static final Set<Column> IN_RESOURCE_LABELS = range(JOB, STEP);

  /** The keys of {@code jsonPayload} that have columns, for when their value is a string. */
  static final Set<Column> IN_PAYLOAD = range(MESSAGE, PAYLOAD_STEP);

  public enum Kind {
    TEXT,
    ENUM,
    JSON,
    DERIVED
  }

  private final Kind kind;
  private final String key;

  @SuppressWarnings("ImmutableEnumChecker") // From List.of.
  private final List<String> path;

  Column(Kind kind, String path) {
    this.kind = kind;
    this.path = path.isEmpty() ? List.of() : List.of(path.split("\\."));
    // Interned, so that a map whose keys are literals finds it by identity.
    this.key = path.substring(path.lastIndexOf('.') + 1).intern();
  }

  /** The columns that may hold the field at a path, or part of it. The two times have none. */
  public static Set<Column> holding(List<String> field) {
    Set<Column> columns = EnumSet.noneOf(Column.class);
    for (Column column : ALL) {
      boolean holdsPart = startsWith(column.path, field) && column.kind != Kind.DERIVED;
      boolean holdsRest =
          column.kind == Kind.JSON && !column.path.isEmpty() && startsWith(field, column.path);
      if (holdsPart || holdsRest) {
        columns.add(column);
      }
    }
    if (!Collections.disjoint(columns, IN_RESOURCE_LABELS) && !isSpread(field)) {
      // A label is always text, and so always in its own column.
      columns.remove(RESOURCE_LABELS);
    }
    return columns.isEmpty() && !Set.of("timestamp", "receiveTimestamp").contains(field.getFirst())
        ? Set.of(OTHER_FIELDS)
        : columns;
  }

  /** Whether the field at a path is a structure, parts of which have columns of their own. */
  public static boolean isSpread(List<String> field) {
    return ALL.stream()
        .anyMatch(column -> column.path.size() > field.size() && startsWith(column.path, field));
  }

  /** Whether a summary lists its values, if they are few. */
  public boolean isListed() {
    return compareTo(STEP) <= 0 || this == SEVERITY;
  }

  /** Whether rows often have equal values, which are then kept once. */
  public boolean sharesValues() {
    return this != INSERT_ID && this != MESSAGE && this != TEXT_PAYLOAD;
  }

  public boolean isSearchedAsText() {
    return kind == Kind.TEXT || kind == Kind.JSON;
  }

  /** Whether it never holds a number, a boolean or a null. */
  public boolean holdsOnlyText() {
    return this != JSON_PAYLOAD && this != OTHER_FIELDS;
  }

  public Kind kind() {
    return kind;
  }

  /** The column's key in the map that it was taken out of. */
  String key() {
    return key;
  }

  private static boolean startsWith(List<String> path, List<String> prefix) {
    return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
  }

  private static Set<Column> range(Column first, Column last) {
    return Collections.unmodifiableSet(EnumSet.range(first, last));
  }
}
