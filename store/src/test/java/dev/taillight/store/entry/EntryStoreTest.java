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
import dev.taillight.store.search.Arrivals;
import dev.taillight.store.search.Order;
import dev.taillight.store.search.Page;
import dev.taillight.store.search.Question;
import dev.taillight.store.search.SearchLimitException;
import dev.taillight.store.wal.BatchId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
                Stores.START,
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
                Stores.START,
                Severity.EMERGENCY,
                "x",
                Map.of(),
                null,
                null,
                Map.of("protoPayload", Map.of("@type", "t"))));

    try (EntryStore store = Stores.open(folder, NEVER)) {
      Stores.append(store, entries);
      assertThat(all(store)).isEqualTo(entries);
    }
    try (EntryStore store = Stores.open(folder, EACH_BATCH)) {
      assertThat(all(store)).isEqualTo(entries);
      Stores.append(store, entries);
      awaitSealed(folder, 2);
    }
    try (EntryStore store = Stores.open(folder, NEVER)) {
      assertThat(Stores.written(all(store, Stores.ALL, Order.OLDEST_FIRST, 1))).isEqualTo(entries);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {EACH_BATCH, NEVER})
  void aRetriedBatchIsStoredOnceAcrossRestarts(long segmentWeight) throws Exception {
    try (EntryStore store = Stores.open(folder, segmentWeight)) {
      assertThat(store.append(new BatchId("a", 1), Stores.filed(entries(0, 2)))).isTrue();
      assertThat(store.append(new BatchId("a", 1), Stores.filed(entries(0, 2)))).isFalse();
      assertThat(store.append(new BatchId("a", 5), Stores.filed(entries(2, 4)))).isTrue();
      if (segmentWeight == EACH_BATCH) {
        awaitSealed(folder, 2);
      }
    }
    try (EntryStore store = Stores.open(folder, segmentWeight)) {
      assertThat(store.append(new BatchId("a", 5), Stores.filed(entries(2, 4)))).isFalse();
      assertThat(store.append(new BatchId("a", 1), Stores.filed(entries(0, 2)))).isFalse();
      assertThat(store.append(new BatchId("b", 1), Stores.filed(entries(4, 5)))).isTrue();
    }
    assertThat(storedRows(folder)).isEqualTo(5);
  }

  @Test
  void racingRetriesAreStoredOnceAndSearchableOnReturn() throws Exception {
    try (EntryStore store = Stores.open(folder, 20_000);
        ExecutorService threads = Executors.newFixedThreadPool(6)) {
      Callable<Integer> sender =
          () -> {
            int stored = 0;
            for (int n = 0; n < 40; n++) {
              stored +=
                  store.append(new BatchId("s", n), Stores.filed(entries(n * 10, n * 10 + 10)))
                      ? 1
                      : 0;
              assertThat(store.count(Stores.ALL)).isBetween(n * 10L + 10, 400L);
            }
            return stored;
          };
      int stored = 0;
      for (Future<Integer> result : threads.invokeAll(Collections.nCopies(6, sender))) {
        stored += result.get();
      }
      assertThat(stored).isEqualTo(40);
    }
    assertThat(storedRows(folder)).isEqualTo(400);
  }

  @Test
  void pagesStayInPlaceWhileEntriesArriveAndAreSealed() throws IOException {
    try (EntryStore store = Stores.open(folder, 6000)) {
      Stores.append(store, entries(0, 4));
      Page first = store.list(Stores.ALL, Order.NEWEST_FIRST, 2, "");
      Stores.append(store, entries(4, 50));
      awaitSealed(folder, 1);
      Page second = store.list(Stores.ALL, Order.NEWEST_FIRST, 2, first.nextPageToken());

      assertThat(Stores.written(first.entries())).containsExactly(entry(3), entry(2));
      assertThat(Stores.written(second.entries())).containsExactly(entry(1), entry(0));
      assertThat(second.nextPageToken()).isEmpty();
    }
  }

  @Test
  void aTokenServesOnlyItsOwnListing() throws IOException {
    try (EntryStore store = Stores.open(folder, NEVER)) {
      Stores.append(store, entries(0, 3));
      String token = store.list(Stores.ALL, Order.OLDEST_FIRST, 1, "").nextPageToken();

      for (String wrong : List.of(token, "AAAA", "not a token")) {
        assertThatThrownBy(
                () -> store.list(Question.about(Query.parse("line")), Order.OLDEST_FIRST, 1, wrong))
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

    try (EntryStore store = Stores.open(folder, NEVER)) {
      assertThatThrownBy(() -> Stores.append(store, List.of(entry(0), nested)))
          .hasMessageContaining("100 levels");
      assertThatThrownBy(() -> Stores.append(store, List.of(entry(0), large)))
          .hasMessageContaining("2 MiB");
      assertThat(all(store)).isEmpty();
    }
  }

  @Test
  void aPageOfLargeEntriesIsShortAndGoesOn() throws IOException {
    List<LogEntry> large =
        IntStream.range(0, 40)
            .mapToObj(n -> entry(n, Map.of("message", "x".repeat(1 << 20))))
            .toList();
    try (EntryStore store = Stores.open(folder, NEVER)) {
      Stores.append(store, large);

      assertThat(store.list(Stores.ALL, Order.OLDEST_FIRST, 1000, "").entries()).hasSize(16);
      assertThat(all(store).equals(large)).isTrue();
    }
  }

  @Test
  void aSearchPastItsTimeIsRefusedAndWritesGoOn() throws IOException {
    Duration day = Duration.ofDays(1);
    try (EntryStore store =
        new DiskEntryStore(folder, new Tuning(NEVER, day, day, Duration.ZERO, 1 << 20))) {
      Stores.append(store, entries(0, 3));

      assertThatThrownBy(() -> store.count(Stores.ALL))
          .isInstanceOf(SearchLimitException.class)
          .hasMessageContaining("Narrow it");
      assertThat(store.append(new BatchId("s", 1), Stores.filed(entries(3, 4)))).isTrue();
    }
  }

  @Test
  void arrivalsComeOnceEachInTheOrderStoredWhateverTheirTimes() throws IOException {
    try (EntryStore store = Stores.open(folder, 30_000)) {
      Stores.append(store, entries(500, 505));
      long mark = store.mark();
      List<LogEntry> expected = new ArrayList<>();
      for (int n = 40; n > 0; n--) {
        Stores.append(store, entries(n * 3, n * 3 + 3));
        expected.addAll(entries(n * 3, n * 3 + 3));
      }
      awaitSealed(folder, 1);

      List<LogEntry> arrived = new ArrayList<>();
      for (boolean more = true; more; ) {
        Arrivals next = store.arrivals(Stores.ALL, mark, 7);
        assertThat(next.entries()).hasSizeLessThanOrEqualTo(9);
        arrived.addAll(next.entries());
        mark = next.mark();
        more = next.more();
      }
      assertThat(Stores.written(arrived)).isEqualTo(expected);
    }
  }

  @Test
  void whileSealingFailsWritesAreRefusedAndReadsGoOn() throws IOException {
    try (EntryStore store = Stores.open(folder, EACH_BATCH)) {
      Path obstacle = Files.createDirectories(folder.resolve("tmp/segment.parquet/obstacle"));
      for (int n = 0; n < 3; n++) {
        Stores.append(store, entries(n, n + 1));
      }

      assertThatThrownBy(() -> Stores.append(store, entries(3, 4)))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("sealing fails");
      assertThat(all(store)).isEqualTo(entries(0, 3));

      Files.delete(obstacle);
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> store.append(new BatchId("s", 1), Stores.filed(entries(3, 4))));
      assertThat(all(store)).isEqualTo(entries(0, 4));
    }
  }
}
