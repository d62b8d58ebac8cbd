package dev.taillight.store.entry;

import java.time.Instant;

/** A time in a segment: a column of microseconds, which any reader knows, and one for the rest. */
enum TimeColumn {
  TIME("time"),
  RECEIVE_TIME("receive_time");

  private final String sql;

  TimeColumn(String sql) {
    this.sql = sql;
  }

  String sql() {
    return sql;
  }

  String nanosSql() {
    return sql + "_nanos";
  }

  /** Whether the column is before (below 0), at (0) or after the given time. */
  Sql is(int order, Instant time) {
    String operator = order < 0 ? " < " : order == 0 ? " = " : " > ";
    Sql atMicros = micros(" = ", time).and(Sql.of(nanosSql() + operator + "?", nanos(time)));
    return order == 0 ? atMicros : micros(operator, time).or(atMicros);
  }

  /** A little more than the range, in a form that lets DuckDB skip row groups. */
  Sql around(TimeRange range) {
    Sql from = range.first().equals(Instant.MIN) ? Sql.TRUE : micros(" >= ", range.first());
    return range.last().equals(Instant.MAX) ? from : from.and(micros(" <= ", range.last()));
  }

  private Sql micros(String operator, Instant time) {
    return Sql.of(sql + operator + "make_timestamp(?::BIGINT)", micros(time));
  }

  static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  @SuppressWarnings("JavaInstantGetSecondsGetNano") // The seconds are in the other column.
  static int nanos(Instant time) {
    return time.getNano() % 1000;
  }

  static Instant instant(long micros, int nanos) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000L + nanos);
  }
}
