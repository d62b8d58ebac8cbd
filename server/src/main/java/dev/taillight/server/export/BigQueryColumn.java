package dev.taillight.server.export;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FieldList;
import com.google.cloud.bigquery.LegacySQLTypeName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A column's type, or a whole table's. A record gains fields, and never changes one. */
record BigQueryColumn(
    String name, String type, boolean repeated, Map<String, BigQueryColumn> fields) {
  private static final String RECORD = "RECORD";

  /** An entry does not fit a table. */
  static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mismatch(String detail) {
      super(detail, null, false, false);
    }
  }

  static BigQueryColumn newRecord() {
    return of(RECORD);
  }

  static BigQueryColumn of(String type) {
    return new BigQueryColumn("", type, false, new LinkedHashMap<>());
  }

  static BigQueryColumn from(List<Field> fields) {
    BigQueryColumn table = newRecord();
    for (Field field : fields) {
      BigQueryColumn column =
          field.getSubFields() == null ? of(field.getType().name()) : from(field.getSubFields());
      table.add(
          field.getName(), field.getMode() == Field.Mode.REPEATED ? column.asRepeated() : column);
    }
    return table;
  }

  BigQueryColumn asRepeated() {
    return new BigQueryColumn(name, type, true, fields);
  }

  void add(String fieldName, BigQueryColumn column) {
    BigQueryColumn holder = newRecord();
    holder.fields.put(
        fieldName.toLowerCase(Locale.ROOT),
        new BigQueryColumn(fieldName, column.type, column.repeated, column.fields));
    absorb(holder);
  }

  /** Gains the other's fields, or throws and gains none. */
  void absorb(BigQueryColumn other) {
    if (missingOf(other) > 0) {
      other.fields.forEach((key, field) ->
          fields
              .computeIfAbsent(
                  key,
                  _ ->
                      new BigQueryColumn(
                          field.name, field.type, field.repeated, new LinkedHashMap<>()))
              .absorb(field));
    }
  }

  /** How many of the other's columns it lacks. It throws if they disagree on one. */
  int missingOf(BigQueryColumn other) {
    int missing = 0;
    for (Map.Entry<String, BigQueryColumn> each : other.fields.entrySet()) {
      BigQueryColumn theirs = each.getValue();
      BigQueryColumn own = fields.get(each.getKey());
      if (own != null && (!own.type.equals(theirs.type) || own.repeated != theirs.repeated)) {
        throw new Mismatch(
            "The field %s is %s, and its column is %s."
                .formatted(theirs.name, theirs.describe(), own.describe()));
      }
      missing += own == null ? 1 + theirs.size() : own.missingOf(theirs);
    }
    return missing;
  }

  int size() {
    return fields.values().stream().mapToInt(field -> 1 + field.size()).sum();
  }

  /** Keeps what else the existing columns have, such as descriptions. */
  FieldList toFields(List<Field> existing) {
    List<Field> all = new ArrayList<>();
    for (BigQueryColumn column : fields.values()) {
      Optional<Field> known =
          existing.stream()
              .filter(field -> field.getName().equalsIgnoreCase(column.name))
              .findAny();
      FieldList below =
          column.type.equals(RECORD)
              ? column.toFields(known.<List<Field>>map(Field::getSubFields).orElse(List.of()))
              : null;
      LegacySQLTypeName its = LegacySQLTypeName.valueOf(column.type);
      all.add(
          known
              .map(field -> field.toBuilder().setType(its, below))
              .orElseGet(() ->
                  Field.newBuilder(column.name, its, below)
                      .setMode(column.repeated ? Field.Mode.REPEATED : Field.Mode.NULLABLE))
              .build());
    }
    return FieldList.of(all);
  }

  private String describe() {
    return (repeated ? "a list of " : "") + type;
  }
}
