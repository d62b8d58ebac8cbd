package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers questions about segments. One that proves damaged is set aside and reads as empty. */
final class SegmentReader {
  private static final List<String> KEY =
      List.of(
          TimeColumn.TIME.sql(),
          TimeColumn.TIME.nanosSql(),
          Column.INSERT_ID.sql(),
          Column.PROJECT.sql());

  private final DuckDb duckDb;
  private final EntryFiles files;
  private final Catalog catalog;

  /** Which rows to look at. No two rows of {@link #FIRSTS}, in all segments, have the same key. */
  enum Scope {
    ALL,
    FIRSTS,
    REPEATS;

    Sql in(Segment segment) {
      if (this == ALL || !segment.summary().hasRepeats()) {
        return Sql.of(this != REPEATS);
      }
      return Sql.of(this == FIRSTS ? "(NOT repeated)" : "repeated");
    }
  }

  SegmentReader(DuckDb duckDb, EntryFiles files, Catalog catalog) {
    this.duckDb = duckDb;
    this.files = files;
    this.catalog = catalog;
  }

  long countFirsts(Segment segment, Question question) throws IOException {
    Pushdown plan = new Pushdown(question, segment.summary());
    Sql firsts = Scope.FIRSTS.in(segment);
    AtomicLong count = new AtomicLong();
    select(
        segment,
        "count(*)",
        plan.surely().and(firsts),
        "",
        row -> {
          count.set(row.getLong(1));
          return false;
        });
    scan(
        segment,
        plan.reads(),
        plan.undecided().and(firsts),
        "",
        entry -> {
          count.addAndGet(question.matches(entry) ? 1 : 0);
          return true;
        });
    return count.get();
  }

  /** Removes each key that a matching row of these segments has. */
  void removeStored(Set<EntryKey> keys, List<Segment> segments, Question question, Scope scope)
      throws IOException {
    TimeRange all = TimeRange.of(keys, EntryKey::time);
    for (Segment segment : segments) {
      TimeRange times = segment.summary().times();
      List<EntryKey> near =
          times.overlaps(all)
              ? keys.stream().filter(key -> times.contains(key.time())).toList()
              : List.of();
      if (near.isEmpty()) {
        continue;
      }
      Pushdown plan = new Pushdown(question, segment.summary());
      Sql where = plan.maybe().and(scope.in(segment)).and(around(near));
      scan(
          segment,
          plan.reads(),
          where,
          "",
          entry -> {
            if (question.matches(entry)) {
              keys.remove(EntryKey.of(entry));
            }
            return true;
          });
    }
  }

  /**
   * Offers the window the matching rows that it could take. They are chosen by the few columns that
   * the filter reads, and only then fetched whole. Repeats are wanted for their keys alone.
   */
  void fill(Window window, Segment segment, Question question, Scope scope) throws IOException {
    Pushdown plan = new Pushdown(question, segment.summary());
    Sql where =
        plan.maybe()
            .and(scope.in(segment))
            .and(TimeColumn.TIME.around(window.times()))
            .and(past(window.after(), window.order()));
    String direction = window.order() == Order.OLDEST_FIRST ? " ASC" : " DESC";
    String orderBy = " ORDER BY " + String.join(direction + ", ", KEY) + direction;
    Set<EntryKey> keys = new HashSet<>();
    AtomicInteger rows = new AtomicInteger();
    AtomicBoolean wanted = new AtomicBoolean(true);
    Predicate<LogEntry> choose =
        entry -> {
          rows.incrementAndGet();
          EntryKey key = EntryKey.of(entry);
          if (question.matches(entry)) {
            keys.add(key);
          }
          wanted.set(keys.size() < window.capacity() && window.hasRoomPast(key));
          return wanted.get();
        };
    scan(segment, plan.reads(), where, orderBy + " LIMIT " + window.capacity(), choose);
    if (rows.get() == window.capacity() && wanted.get()) {
      // Some rows were duplicates or did not match, and there is no telling how many more will.
      scan(segment, plan.reads(), where, orderBy, choose);
    }
    Sql chosen = where.and(around(keys));
    String firstsFirst = segment.summary().hasRepeats() ? " ORDER BY repeated" : "";
    scan(
        segment,
        scope == Scope.REPEATS ? plan.reads() : Column.ALL,
        chosen,
        firstsFirst,
        entry -> {
          if (question.matches(entry)) {
            window.offer(entry, Window.rank(segment.number(), 0));
          }
          return true;
        });
  }

  /** The rows with these keys, and perhaps a few more. */
  private static Sql around(Collection<EntryKey> keys) {
    if (keys.isEmpty()) {
      return Sql.FALSE;
    }
    List<String> insertIds = keys.stream().map(EntryKey::insertId).toList();
    return TimeColumn.TIME
        .around(TimeRange.of(keys, EntryKey::time))
        .and(Sql.of("insert_id IN (SELECT unnest(?::VARCHAR[]))", insertIds));
  }

  private static Sql past(@Nullable EntryKey key, Order order) {
    if (key == null) {
      return Sql.TRUE;
    }
    boolean rising = order == Order.OLDEST_FIRST;
    Sql tie =
        Sql.of(
            "(insert_id, project) " + (rising ? ">" : "<") + " (?::VARCHAR, ?::VARCHAR)",
            key.insertId(),
            key.project());
    return TimeColumn.TIME
        .is(rising ? 1 : -1, key.time())
        .or(TimeColumn.TIME.is(0, key.time()).and(tie));
  }

  /** Hands over entries made of the given columns, for as long as the handler wants more. */
  private void scan(
      Segment segment, Set<Column> columns, Sql where, String tail, Predicate<LogEntry> handler)
      throws IOException {
    String list =
        Stream.concat(
                Arrays.stream(TimeColumn.values())
                    .map(time -> "epoch_us(" + time.sql() + "), " + time.nanosSql()),
                columns.stream().map(Column::sql))
            .collect(Collectors.joining(", "));
    select(segment, list, where, tail, row -> handler.test(toEntry(row, columns)));
  }

  private static LogEntry toEntry(ResultSet result, Set<Column> columns) throws SQLException {
    Row row = new Row();
    int index = 4;
    for (Column column : columns) {
      row.set(column, result.getString(++index));
    }
    return row.toEntry(
        TimeColumn.instant(result.getLong(1), result.getInt(2)),
        TimeColumn.instant(result.getLong(3), result.getInt(4)));
  }

  private void select(
      Segment segment, String list, Sql where, String tail, DuckDb.RowHandler handler)
      throws IOException {
    if (where.equals(Sql.FALSE) || !isIntact(segment, false)) {
      return;
    }
    Sql from =
        Sql.of(
            " FROM read_parquet(?, hive_partitioning = false)", DuckDb.literally(segment.file()));
    try {
      duckDb.query(
          Sql.of("SELECT " + list).then(from).then(" WHERE ").then(where).then(tail), handler);
    } catch (SQLException e) {
      if (isIntact(segment, true)) {
        throw new IOException(
            "Cannot search %s (%s).".formatted(segment.file(), e.getMessage()), e);
      }
    }
  }

  private boolean isIntact(Segment segment, boolean again) throws IOException {
    if (segment.isIntact(again)) {
      return true;
    }
    synchronized (this) {
      catalog.remove(segment);
      if (Files.exists(segment.file())) {
        files.setAside(
            segment.file(), "A segment is damaged, and its entries are missing from searches.");
      }
      if (Files.exists(files.summary(segment.number()))) {
        files.setAside(files.summary(segment.number()), "A summary has lost its segment.");
      }
    }
    return false;
  }
}
