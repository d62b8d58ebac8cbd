package dev.taillight.store.entry;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * SQL text and the values of its parameters. Nothing that a user wrote is ever part of the text. As
 * a condition it is never NULL, so that NOT means what it does in a query.
 */
record Sql(String text, List<Object> parameters) {
  static final Sql TRUE = of("TRUE");
  static final Sql FALSE = of("FALSE");

  static Sql of(String text, Object... parameters) {
    return new Sql(text, List.of(parameters));
  }

  static Sql of(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** Whether a column that is not null has one of these values. */
  static Sql in(Column column, Collection<String> values) {
    String marks = String.join(", ", Collections.nCopies(values.size(), "?"));
    return values.isEmpty() ? FALSE : of(column.sql() + " IN (" + marks + ")", values.toArray());
  }

  static Sql isNull(Column column) {
    return of(column.sql() + " IS NULL");
  }

  Sql then(Sql next) {
    return new Sql(
        text + next.text, Stream.concat(parameters.stream(), next.parameters.stream()).toList());
  }

  Sql then(String next) {
    return new Sql(text + next, parameters);
  }

  Sql and(Sql other) {
    return join(" AND ", other, TRUE, FALSE);
  }

  Sql or(Sql other) {
    return join(" OR ", other, FALSE, TRUE);
  }

  Sql not() {
    return equals(TRUE) ? FALSE : equals(FALSE) ? TRUE : of("(NOT ").then(this).then(")");
  }

  private Sql join(String operator, Sql other, Sql neutral, Sql decisive) {
    if (equals(decisive) || other.equals(neutral)) {
      return this;
    }
    if (other.equals(decisive) || equals(neutral)) {
      return other;
    }
    return of("(").then(this).then(operator).then(other).then(")");
  }
}
