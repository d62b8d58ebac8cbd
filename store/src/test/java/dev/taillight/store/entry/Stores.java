package dev.taillight.store.entry;

import static org.awaitility.Awaitility.await;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import dev.taillight.query.Query;
import dev.taillight.store.block.Filed;
import dev.taillight.store.search.Order;
import dev.taillight.store.search.Page;
import dev.taillight.store.search.Question;
import dev.taillight.store.wal.Batch;
import dev.taillight.store.wal.WalFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;

/** What the store's tests share. */
final class Stores {
  static final Instant START = Instant.parse("2027-03-01T12:00:00Z");
  static final Question ALL = Question.about(Query.ALL);

  /** A segment weight at which each batch is sealed by itself. */
  static final long EACH_BATCH = 1;

  static final long NEVER = Long.MAX_VALUE;

  private Stores() {}

  static EntryStore open(Path folder, long segmentWeight) throws IOException {
    return new DiskEntryStore(
        folder,
        new Tuning(
            segmentWeight, Duration.ofDays(1), Duration.ofDays(1), Duration.ofMinutes(9), 8 << 20));
  }

  /** The entry numbered {@code n}, logged n milliseconds after the start. */
  static LogEntry entry(int n) {
    return entry(n, Map.of("message", "line " + n));
  }

  static LogEntry entry(int n, Map<String, Object> payload) {
    return new LogEntry(
        "projects/p/logs/dataflow.googleapis.com%2Fworker",
        new Resource("dataflow_step", Map.of("job_id", "j", "step_id", "Read")),
        START.plusMillis(n),
        START,
        Severity.INFO,
        "id-" + n,
        Map.of(),
        null,
        payload,
        Map.of());
  }

  static List<LogEntry> entries(int from, int to) {
    return IntStream.range(from, to).mapToObj(Stores::entry).toList();
  }

  static List<Filed> filed(List<LogEntry> entries) {
    return entries.stream().map(entry -> new Filed(entry, "here")).toList();
  }

  static void append(EntryStore store, List<LogEntry> entries) throws IOException {
    store.append(null, filed(entries));
  }

  static LogEntry receivedAt(Instant time, LogEntry entry) {
    return new LogEntry(
        entry.logName(),
        entry.resource(),
        entry.timestamp(),
        time,
        entry.severity(),
        entry.insertId(),
        entry.labels(),
        entry.textPayload(),
        entry.jsonPayload(),
        entry.otherFields());
  }

  /** The entries as they were written, before the store gave them its own time. */
  static List<LogEntry> written(List<LogEntry> stored) {
    return stored.stream().map(entry -> receivedAt(START, entry)).toList();
  }

  static List<LogEntry> all(EntryStore store) throws IOException {
    return written(all(store, ALL, Order.OLDEST_FIRST, 1000));
  }

  static List<LogEntry> all(EntryStore store, Question question, Order order, int pageSize)
      throws IOException {
    List<LogEntry> entries = new ArrayList<>();
    String token = "";
    do {
      Page page = store.list(question, order, pageSize, token);
      entries.addAll(page.entries());
      token = page.nextPageToken();
    } while (!token.isEmpty());
    return entries;
  }

  /** Waits until this many log files have been sealed. */
  static void awaitSealed(Path folder, int segments) throws IOException {
    EntryFiles files = new EntryFiles(folder);
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(() ->
            files.walNumbers().stream().allMatch(number -> number > segments)
                && files.highestNumber() > segments);
  }

  /** The rows on disk, which a listing would collapse. */
  static long storedRows(Path folder) throws Exception {
    EntryFiles files = new EntryFiles(folder);
    long rows =
        files.segmentNames().isEmpty()
            ? 0
            : Long.parseLong(byDuckDb(folder, "SELECT count(*) FROM segments").getFirst());
    for (long number : files.walNumbers()) {
      for (ByteBuffer payload : WalFile.read(files.wal(number)).payloads()) {
        rows +=
            Batch.decode(payload).blocks().stream().mapToInt(block -> block.summary().rows()).sum();
      }
    }
    return rows;
  }

  /** The first column of a query's answer, from a reader of Parquet that is not ours. */
  static List<String> byDuckDb(Path folder, String sql) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    offline.setProperty("autoload_known_extensions", "false");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = duckDb.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "WITH segments AS (FROM '" + folder + "/segments/*.parquet') " + sql)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
