package dev.taillight.store.entry;

import static org.awaitility.Awaitility.await;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import dev.taillight.query.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** What the store's tests share. */
final class Stores {
  static final Instant START = Instant.parse("2027-03-01T12:00:00Z");

  /** A segment weight at which each batch is sealed by itself. */
  static final long EACH_BATCH = 1;

  static final long NEVER = Long.MAX_VALUE;

  private Stores() {}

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

  static List<LogEntry> all(EntryStore store) throws IOException {
    return all(store, Set.of(), Query.ALL, Order.OLDEST_FIRST, 1000);
  }

  static List<LogEntry> all(
      EntryStore store, Set<String> projects, Query query, Order order, int pageSize)
      throws IOException {
    List<LogEntry> entries = new ArrayList<>();
    String token = "";
    do {
      Page page = store.list(projects, query, order, pageSize, token);
      entries.addAll(page.entries());
      token = page.nextPageToken();
    } while (!token.isEmpty());
    return entries;
  }

  /** Waits until this many log files have been sealed, and the next is the only one. */
  static void awaitSealed(Path folder, int segments) throws IOException {
    EntryFiles files = new EntryFiles(folder);
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(() -> Files.exists(files.wal(segments + 1)) && !Files.exists(files.wal(segments)));
  }

  /** The rows on disk, which a listing would collapse. */
  static long storedRows(Path folder) throws Exception {
    EntryFiles files = new EntryFiles(folder);
    AtomicLong rows = new AtomicLong();
    try (DuckDb duckDb = new DuckDb(files.scratch())) {
      for (long number : files.numbers()) {
        if (Files.exists(files.segment(number))) {
          duckDb.query(
              Sql.of("SELECT count(*) FROM read_parquet(?)", files.segment(number).toString()),
              row -> rows.addAndGet(row.getLong(1)) < 0);
        }
        if (Files.exists(files.wal(number))) {
          WalFile.read(files.wal(number))
              .payloads()
              .forEach(payload -> rows.addAndGet(BatchDecoder.decode(payload).entries().size()));
        }
      }
    }
    return rows.get();
  }
}
