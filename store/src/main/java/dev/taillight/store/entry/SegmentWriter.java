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
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes entries as a Parquet file. DuckDB reads them in bulk from JSON lines: a file of the
 * origins, which are few and long, and files of all else.
 */
final class SegmentWriter {
  /**
   * The characters, origins included, of the rows in one file. DuckDB takes 2,048 rows at a time
   * however long they are, but never from two files, so this bounds its memory.
   */
  private static final int PIECE_SIZE = 8 << 20;

  private static final String FORMAT =
      "FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, ROW_GROUP_SIZE_BYTES '32MiB'";

  private final DuckDb duckDb;
  private final Path scratch;
  private final Path originsFile;

  private record Origin(String logName, Resource resource, Map<String, String> labels) {}

  private record StagedOrigin(int number, int size) {}

  SegmentWriter(DuckDb duckDb, Path scratch) {
    this.duckDb = duckDb;
    this.scratch = scratch;
    originsFile = scratch.resolve("origins.json");
  }

  Summary write(List<LogEntry> entries, BitSet repeated, Map<String, Long> sequences, Path target)
      throws IOException {
    Summary.Builder summary = new Summary.Builder();
    List<Path> pieces = new ArrayList<>();
    try {
      stage(entries, repeated, summary, pieces);
      Files.deleteIfExists(target);
      duckDb.execute(copy(pieces, target));
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      Files.deleteIfExists(originsFile);
      for (Path piece : pieces) {
        Files.deleteIfExists(piece);
      }
    }
    return summary.build(
        Segment.checksum(target),
        TimeRange.of(entries, LogEntry::timestamp),
        !repeated.isEmpty(),
        sequences);
  }

  private void stage(
      List<LogEntry> entries, BitSet repeated, Summary.Builder summary, List<Path> pieces)
      throws IOException {
    Iterator<Integer> indexes = byJob(entries).iterator();
    try (JsonGenerator originLines = jsonLines(originsFile)) {
      Origins origins = new Origins(originLines, summary);
      while (indexes.hasNext()) {
        Path piece = scratch.resolve("rows-" + pieces.size() + ".json");
        pieces.add(piece);
        try (JsonGenerator rows = jsonLines(piece)) {
          for (int size = 0; size < PIECE_SIZE && indexes.hasNext(); ) {
            int index = indexes.next();
            LogEntry entry = entries.get(index);
            rows.writeStartObject();
            size += origins.write(rows, entry) + writeRest(rows, entry, summary);
            rows.writeBooleanField("repeated", repeated.get(index));
            rows.writeEndObject();
          }
        }
      }
    }
  }

  /** The file of origins. DuckDB holds all of it, so once it is full, rows carry their own. */
  private static final class Origins {
    private final Map<Origin, StagedOrigin> staged = new HashMap<>();
    private final JsonGenerator out;
    private final Summary.Builder summary;
    private int size;

    Origins(JsonGenerator out, Summary.Builder summary) {
      this.out = out;
      this.summary = summary;
    }

    /** Gives a row its origin, and returns that origin's length. */
    int write(JsonGenerator row, LogEntry entry) throws IOException {
      Origin origin = new Origin(entry.logName(), entry.resource(), entry.labels());
      StagedOrigin known = staged.get(origin);
      if (known == null) {
        if (size >= PIECE_SIZE) {
          return writeText(row, Row.ofOrigin(entry), Column.ORIGIN, summary);
        }
        out.writeStartObject();
        out.writeNumberField("origin", staged.size());
        known =
            new StagedOrigin(
                staged.size(), writeText(out, Row.ofOrigin(entry), Column.ORIGIN, summary));
        out.writeEndObject();
        staged.put(origin, known);
        size += known.size();
      }
      row.writeNumberField("origin", known.number());
      return known.size();
    }
  }

  private static int writeRest(JsonGenerator out, LogEntry entry, Summary.Builder summary)
      throws IOException {
    Row row = Row.ofRest(entry);
    if (entry.jsonPayload() != null) {
      summary.addPayload(entry.jsonPayload(), row);
    }
    writeTime(out, TimeColumn.TIME, entry.timestamp());
    writeTime(out, TimeColumn.RECEIVE_TIME, entry.receiveTimestamp());
    return writeText(out, row, Column.NOT_ORIGIN, summary);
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

  /** Returns the length of what it wrote. */
  private static int writeText(
      JsonGenerator out, Row row, Set<Column> columns, Summary.Builder summary) throws IOException {
    int size = 0;
    for (Column column : columns) {
      String value = row.get(column);
      summary.add(column, value);
      if (value != null) {
        out.writeStringField(column.sql(), value);
        size += value.length();
      }
    }
    return size;
  }

  private static void writeTime(JsonGenerator out, TimeColumn column, Instant time)
      throws IOException {
    out.writeNumberField(column.sql(), TimeColumn.micros(time));
    out.writeNumberField(column.nanosSql(), TimeColumn.nanos(time));
  }

  private Sql copy(List<Path> pieces, Path target) {
    StringBuilder times = new StringBuilder();
    StringBuilder types = new StringBuilder(", repeated: 'BOOLEAN'");
    for (TimeColumn time : TimeColumn.values()) {
      times.append("make_timestamp(%1$s) AS %1$s, %2$s, ".formatted(time.sql(), time.nanosSql()));
      types.append(", %s: 'BIGINT', %s: 'SMALLINT'".formatted(time.sql(), time.nanosSql()));
    }
    String columns =
        Column.ALL.stream()
            .map(
                column ->
                    (Column.ORIGIN.contains(column) ? "coalesce(r.%1$s, o.%1$s) AS %1$s" : "%s")
                        .formatted(column.sql()))
            .collect(Collectors.joining(", "));
    return Sql.of("COPY (SELECT " + times + columns + ", repeated FROM ")
        .then(read(pieces, Column.ALL, types.toString()))
        .then(" r LEFT JOIN ")
        .then(read(List.of(originsFile), Column.ORIGIN, ""))
        .then(" o USING (origin)) TO '" + target.toString().replace("'", "''") + "'")
        .then(" (" + FORMAT + ")");
  }

  private static Sql read(List<Path> files, Set<Column> columns, String otherTypes) {
    String types =
        columns.stream()
            .map(column -> ", " + column.sql() + ": 'VARCHAR'")
            .collect(Collectors.joining());
    return Sql.of(
        "read_json(?::VARCHAR[], format = 'newline_delimited', hive_partitioning = false, columns ="
            + " {origin: 'INTEGER'"
            + types
            + otherTypes
            + "})",
        files.stream().map(DuckDb::literally).toList());
  }
}
