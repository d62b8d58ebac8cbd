package dev.taillight.store.entry;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes entries as a Parquet file. DuckDB reads them in bulk from two files of JSON lines: one of
 * the origins, which are few and long, and one of all else.
 */
final class SegmentWriter {
  private static final int ROW_GROUP = 32_768;

  private final DuckDb duckDb;
  private final Path originsFile;
  private final Path rowsFile;

  private record Origin(String logName, Resource resource, Map<String, String> labels) {}

  SegmentWriter(DuckDb duckDb, Path scratch) {
    this.duckDb = duckDb;
    originsFile = scratch.resolve("origins.json");
    rowsFile = scratch.resolve("rows.json");
  }

  Summary write(List<LogEntry> entries, BitSet repeated, Map<String, Long> sequences, Path target)
      throws IOException {
    Summary.Builder summary = new Summary.Builder();
    try {
      stage(entries, repeated, summary);
      Files.deleteIfExists(target);
      duckDb.execute(copy(target));
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      Files.deleteIfExists(originsFile);
      Files.deleteIfExists(rowsFile);
    }
    return summary.build(
        Segment.checksum(target),
        TimeRange.of(entries, LogEntry::timestamp),
        !repeated.isEmpty(),
        sequences);
  }

  private void stage(List<LogEntry> entries, BitSet repeated, Summary.Builder summary)
      throws IOException {
    Map<Origin, Integer> numbers = new HashMap<>();
    try (JsonGenerator origins = jsonLines(originsFile);
        JsonGenerator rows = jsonLines(rowsFile)) {
      for (int index : byJob(entries)) {
        LogEntry entry = entries.get(index);
        int next = numbers.size();
        Integer origin =
            numbers.putIfAbsent(
                new Origin(entry.logName(), entry.resource(), entry.labels()), next);
        if (origin == null) {
          origin = next;
          begin(origins, origin, Row.ofOrigin(entry), Column.ORIGIN, summary);
          origins.writeEndObject();
        }
        Row row = Row.ofRest(entry);
        begin(rows, origin, row, Column.NOT_ORIGIN, summary);
        writeTime(rows, TimeColumn.TIME, entry.timestamp());
        writeTime(rows, TimeColumn.RECEIVE_TIME, entry.receiveTimestamp());
        rows.writeBooleanField("repeated", repeated.get(index));
        rows.writeEndObject();
        if (entry.jsonPayload() != null) {
          summary.addPayload(entry.jsonPayload(), row);
        }
      }
    }
  }

  /** The entries' indexes with each job's together, which packs better and skips row groups. */
  private static List<Integer> byJob(List<LogEntry> entries) {
    Map<String, List<Integer>> jobs = new TreeMap<>();
    for (int i = 0; i < entries.size(); i++) {
      String job = entries.get(i).resource().labels().getOrDefault(Column.JOB.key(), "");
      jobs.computeIfAbsent(job, unused -> new ArrayList<>()).add(i);
    }
    return jobs.values().stream().flatMap(List::stream).toList();
  }

  private static JsonGenerator jsonLines(Path file) throws IOException {
    return new JsonFactory()
        .createGenerator(Files.newOutputStream(file))
        .setRootValueSeparator(new SerializedString("\n"));
  }

  private static void begin(
      JsonGenerator out, int origin, Row row, Set<Column> columns, Summary.Builder summary)
      throws IOException {
    out.writeStartObject();
    out.writeNumberField("origin", origin);
    for (Column column : columns) {
      String value = row.get(column);
      summary.add(column, value);
      if (value != null) {
        out.writeStringField(column.sql(), value);
      }
    }
  }

  private static void writeTime(JsonGenerator out, TimeColumn column, Instant time)
      throws IOException {
    out.writeNumberField(column.sql(), TimeColumn.micros(time));
    out.writeNumberField(column.nanosSql(), TimeColumn.nanos(time));
  }

  private Sql copy(Path target) {
    StringBuilder times = new StringBuilder();
    StringBuilder types = new StringBuilder(", repeated: 'BOOLEAN'");
    for (TimeColumn time : TimeColumn.values()) {
      times.append("make_timestamp(%1$s) AS %1$s, %2$s, ".formatted(time.sql(), time.nanosSql()));
      types.append(", %s: 'BIGINT', %s: 'SMALLINT'".formatted(time.sql(), time.nanosSql()));
    }
    String columns = Column.ALL.stream().map(Column::sql).collect(Collectors.joining(", "));
    return Sql.of("COPY (SELECT " + times + columns + ", repeated FROM ")
        .then(read(rowsFile, Column.NOT_ORIGIN, types.toString()))
        .then(" LEFT JOIN ")
        .then(read(originsFile, Column.ORIGIN, ""))
        .then(" USING (origin)) TO '" + target.toString().replace("'", "''") + "'")
        .then(
            " (FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, ROW_GROUP_SIZE "
                + ROW_GROUP
                + ")");
  }

  private static Sql read(Path file, Set<Column> columns, String otherTypes) {
    String types =
        columns.stream()
            .map(column -> ", " + column.sql() + ": 'VARCHAR'")
            .collect(Collectors.joining());
    return Sql.of(
        "read_json(?, format = 'newline_delimited', hive_partitioning = false, columns = {origin:"
            + " 'INTEGER'"
            + types
            + otherTypes
            + "})",
        DuckDb.literally(file));
  }
}
