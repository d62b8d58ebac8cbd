package dev.taillight.store.entry;

import static dev.taillight.store.entry.Stores.EACH_BATCH;
import static dev.taillight.store.entry.Stores.NEVER;
import static dev.taillight.store.entry.Stores.all;
import static dev.taillight.store.entry.Stores.awaitSealed;
import static dev.taillight.store.entry.Stores.entries;
import static dev.taillight.store.entry.Stores.entry;
import static dev.taillight.store.entry.Stores.storedRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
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
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryStoreTest {
  @TempDir Path folder;

  @Test
  void anyEntryComesBackWholeFromTheLogAndFromASegment() throws IOException {
    Map<String, Object> payload = new HashMap<>();
    payload.put("message", "nul \0, quote \", line\n, 😀");
    payload.put("thread", 7L);
    payload.put("logger", "");
    payload.put("k".repeat(60_000), null);
    payload.put(
        "deep", List.of(1.0, -0.0, Double.NaN, Long.MIN_VALUE, Map.of("", true), List.of()));
    List<LogEntry> entries =
        List.of(
            new LogEntry(
                "folders/7/logs/a",
                new Resource("", Map.of()),
                Instant.parse("0001-01-01T00:00:00.000000001Z"),
                Instant.EPOCH.minusNanos(1),
                Severity.DEFAULT,
                "",
                Map.of("a", ""),
                "",
                null,
                Map.of("httpRequest", Map.of("status", 200L))),
            entry(1, Map.of()),
            entry(2, payload),
            new LogEntry(
                "projects/q/logs/b",
                new Resource("gce_instance", Map.of("zone", "z")),
                Instant.parse("9999-12-31T23:59:59.999999999Z"),
                Instant.EPOCH,
                Severity.EMERGENCY,
                "x",
                Map.of(),
                null,
                null,
                Map.of("protoPayload", Map.of("@type", "t"))));
    // DuckDB would take such a path for a pattern, a partition and the end of a string.
    Path odd = Files.createDirectory(folder.resolve("it's [a]*? job=7"));

    try (EntryStore store = new DiskEntryStore(odd, NEVER)) {
      store.append(entries);
      assertThat(all(store)).isEqualTo(entries);
    }
    try (EntryStore store = new DiskEntryStore(odd, EACH_BATCH)) {
      assertThat(all(store)).isEqualTo(entries);
      store.append(entries);
      awaitSealed(odd, 2);
    }
    try (EntryStore store = new DiskEntryStore(odd, NEVER)) {
      assertThat(all(store, Set.of(), Query.ALL, Order.OLDEST_FIRST, 1)).isEqualTo(entries);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {EACH_BATCH, NEVER})
  void aRetriedBatchIsStoredOnceAcrossRestarts(long segmentWeight) throws Exception {
    try (EntryStore store = new DiskEntryStore(folder, segmentWeight)) {
      assertThat(store.append(new BatchId("a", 1), entries(0, 2))).isTrue();
      assertThat(store.append(new BatchId("a", 1), entries(0, 2))).isFalse();
      assertThat(store.append(new BatchId("a", 5), entries(2, 4))).isTrue();
      if (segmentWeight == EACH_BATCH) {
        awaitSealed(folder, 2);
      }
    }
    try (EntryStore store = new DiskEntryStore(folder, segmentWeight)) {
      assertThat(store.append(new BatchId("a", 5), entries(2, 4))).isFalse();
      assertThat(store.append(new BatchId("a", 1), entries(0, 2))).isFalse();
      assertThat(store.append(new BatchId("b", 1), entries(4, 5))).isTrue();
    }
    assertThat(storedRows(folder)).isEqualTo(5);
  }

  @Test
  void racingRetriesAreStoredOnceAndSearchableOnReturn() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(6);
    try (EntryStore store = new DiskEntryStore(folder, 20_000)) {
      Callable<Integer> sender =
          () -> {
            int stored = 0;
            for (int n = 0; n < 40; n++) {
              stored += store.append(new BatchId("s", n), entries(n * 10, n * 10 + 10)) ? 1 : 0;
              assertThat(store.count(Set.of(), Query.ALL)).isBetween(n * 10L + 10, 400L);
            }
            return stored;
          };
      int stored = 0;
      for (Future<Integer> result : threads.invokeAll(Collections.nCopies(6, sender))) {
        stored += result.get();
      }
      assertThat(stored).isEqualTo(40);
    } finally {
      threads.shutdown();
    }
    assertThat(storedRows(folder)).isEqualTo(400);
  }

  @Test
  void pagesStayInPlaceWhileEntriesArriveAndAreSealed() throws IOException {
    try (EntryStore store = new DiskEntryStore(folder, 5000)) {
      store.append(entries(0, 4));
      Page first = store.list(Set.of(), Query.ALL, Order.NEWEST_FIRST, 2, "");
      store.append(entries(4, 50));
      awaitSealed(folder, 1);
      Page second = store.list(Set.of(), Query.ALL, Order.NEWEST_FIRST, 2, first.nextPageToken());

      assertThat(first.entries()).containsExactly(entry(3), entry(2));
      assertThat(second).isEqualTo(new Page(List.of(entry(1), entry(0)), ""));
    }
  }

  @Test
  void aTokenServesOnlyItsOwnListing() throws IOException {
    try (EntryStore store = new DiskEntryStore(folder, NEVER)) {
      store.append(entries(0, 3));
      String token = store.list(Set.of(), Query.ALL, Order.OLDEST_FIRST, 1, "").nextPageToken();

      for (String wrong : List.of(token, "AAAA", "not a token")) {
        assertThatThrownBy(
                () -> store.list(Set.of(), Query.parse("line"), Order.OLDEST_FIRST, 1, wrong))
            .isInstanceOf(IllegalArgumentException.class)
            .hasMessageStartingWith("The page token is not from this listing.");
      }
    }
  }

  @Test
  void aBatchWithAnEntryPastTheLimitsIsRefusedWhole() throws IOException {
    Map<String, Object> deep = Map.of();
    for (int i = 0; i < 101; i++) {
      deep = Map.of("a", deep);
    }
    LogEntry nested = entry(1, deep);
    LogEntry large = entry(1, Map.of("message", "x".repeat(2 << 20)));

    try (EntryStore store = new DiskEntryStore(folder, NEVER)) {
      assertThatThrownBy(() -> store.append(List.of(entry(0), nested)))
          .hasMessageContaining("100 levels");
      assertThatThrownBy(() -> store.append(List.of(entry(0), large)))
          .hasMessageContaining("2 MiB");
      assertThat(all(store)).isEmpty();
    }
  }

  @Test
  void theHeaviestLogFileIsSealedWithinDuckDbsMemory() throws IOException {
    LogEntry plain = entry(0);
    Map<String, String> labels = Map.of("long", "x".repeat(200_000));
    List<LogEntry> heavy =
        IntStream.range(0, 1150)
            .mapToObj(
                n ->
                    new LogEntry(
                        plain.logName(),
                        plain.resource(),
                        Stores.START,
                        Stores.START,
                        Severity.INFO,
                        "id-" + n,
                        labels,
                        "text",
                        null,
                        Map.of()))
            .toList();

    try (EntryStore store = new DiskEntryStore(folder, DiskEntryStore.SEGMENT_WEIGHT)) {
      assertThatThrownBy(() -> store.append(heavy)).hasMessageContaining("128 MiB");
      store.append(heavy.subList(0, 490));
      store.append(heavy.subList(490, 1150));
      awaitSealed(folder, 1);
      assertThat(store.count(Set.of(), Query.ALL)).isEqualTo(1150);
    }
  }

  @Test
  void whileSealingFailsWritesAreRefusedAndReadsGoOn() throws IOException {
    try (EntryStore store = new DiskEntryStore(folder, EACH_BATCH)) {
      Path obstacle = Files.createDirectories(folder.resolve("tmp/origins.json/obstacle"));
      for (int n = 0; n < 3; n++) {
        store.append(entries(n, n + 1));
      }

      assertThatThrownBy(() -> store.append(entries(3, 4)))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("sealing fails");
      assertThat(all(store)).isEqualTo(entries(0, 3));

      Files.delete(obstacle);
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> store.append(new BatchId("s", 1), entries(3, 4)));
      assertThat(all(store)).isEqualTo(entries(0, 4));
    }
  }

  @Test
  void duckDbFetchesNoExtensionsAndIsLimited() throws Exception {
    Map<String, String> settings = new HashMap<>();
    try (DuckDb duckDb = new DuckDb(folder)) {
      duckDb.query(
          Sql.of("SELECT name, value FROM duckdb_settings()"),
          row -> {
            settings.put(row.getString(1), row.getString(2));
            return true;
          });
    }

    assertThat(settings)
        .containsEntry("autoinstall_known_extensions", "false")
        .containsEntry("autoload_known_extensions", "false")
        .containsEntry("memory_limit", "512.0 MiB");
  }
}
