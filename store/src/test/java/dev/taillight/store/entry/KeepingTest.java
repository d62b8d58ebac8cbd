package dev.taillight.store.entry;

import static dev.taillight.store.entry.Stores.ALL;
import static dev.taillight.store.entry.Stores.all;
import static dev.taillight.store.entry.Stores.append;
import static dev.taillight.store.entry.Stores.awaitSealed;
import static dev.taillight.store.entry.Stores.entries;
import static dev.taillight.store.entry.Stores.filed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.store.block.Micros;
import dev.taillight.store.search.Reach;
import dev.taillight.store.wal.BatchId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of segments: they are joined, thinned and deleted. */
class KeepingTest {
  @TempDir Path folder;

  @Test
  void smallSegmentsAreJoinedAndStillKnowTheirSenders() throws Exception {
    sealEight();
    try (EntryStore store = Stores.open(folder, Stores.NEVER)) {
      await().until(() -> segments().equals(List.of(new SegmentName(1, 8, 1))));
      assertThat(all(store)).isEqualTo(entries(0, 80));
    }
    try (EntryStore store = Stores.open(folder, Stores.NEVER)) {
      assertThat(store.append(new BatchId("s", 8), filed(entries(70, 80)))).isFalse();
    }
  }

  @Test
  void aJoinCutShortRepeatsNothing() throws Exception {
    sealEight();
    Path second = new EntryFiles(folder).segment(new SegmentName(2, 2, 0));
    byte[] replaced = Files.readAllBytes(second);
    try (EntryStore _ = Stores.open(folder, Stores.NEVER)) {
      await().until(() -> segments().size() == 1);
    }
    Files.write(second, replaced);

    try (EntryStore store = Stores.open(folder, Stores.NEVER)) {
      assertThat(store.count(ALL)).isEqualTo(80);
    }
    assertThat(Stores.storedRows(folder)).isEqualTo(80);
  }

  @Test
  void entriesOutOfReachLeaveTheDisk() throws Exception {
    sealEight();
    long from = Micros.of(Stores.START.plusMillis(27));
    try (EntryStore store = Stores.open(folder, Stores.EACH_BATCH)) {
      store.keepOnly(() -> (_, _) -> List.of(new Reach.Cut(from, 0)));

      await()
          .until(() ->
              segments().getFirst().equals(new SegmentName(3, 3, 1)) && segments().size() == 6);
      assertThat(all(store)).isEqualTo(entries(27, 80));
    }
    assertThat(Stores.storedRows(folder)).isEqualTo(53);
  }

  @Test
  void aCopyHasAllFromBeforeItOnceThoughTheFilesAreSealedMeanwhile(@TempDir Path copy)
      throws IOException {
    sealEight();
    try (EntryStore store = Stores.open(folder, 20_000)) {
      append(store, entries(80, 90));
      AtomicInteger next = new AtomicInteger(90);
      store.copyTo((file, content) -> {
        append(store, entries(next.get(), next.addAndGet(1000)));
        await().until(() -> new EntryFiles(folder).walNumbers().size() == 1);
        Path there = copy.resolve(folder.relativize(file));
        Files.createDirectories(there.getParent());
        Files.copy(content, there);
      });
    }

    try (EntryStore store = Stores.open(copy, Stores.NEVER)) {
      assertThat(all(store)).isEqualTo(entries(0, 1090));
      assertThat(store.damagedFiles()).isEmpty();
    }
  }

  @Test
  void aQuietLogIsSealedOnceItIsOld() throws IOException {
    Duration none = Duration.ZERO;
    try (EntryStore store =
        new DiskEntryStore(
            folder, new Tuning(Stores.NEVER, none, none, Duration.ofMinutes(9), 1 << 20))) {
      append(store, entries(0, 3));
      awaitSealed(folder, 1);
      assertThat(all(store)).isEqualTo(entries(0, 3));
    }
  }

  @Test
  void duckDbReadsEveryColumn() throws Exception {
    try (EntryStore store = Stores.open(folder, Stores.EACH_BATCH)) {
      append(
          store,
          IntStream.range(0, 20_000)
              .mapToObj(n ->
                  Stores.entry(
                      n,
                      n % 3 == 0
                          ? Map.of("n", n)
                          : Map.of("message", "é" + n, "thread", "t" + n % 400)))
              .toList());
      awaitSealed(folder, 1);
    }

    assertThat(
            Stores.byDuckDb(
                folder,
                "SELECT concat_ws('|', time, time_nanos, job, insert_id, message, thread,"
                    + " json_payload, exception, repeated, receive_time > '2020-01-01') FROM"
                    + " segments ORDER BY time OFFSET 19998"))
        .containsExactly(
            "2027-03-01 12:00:19.998|0|j|id-19998|{\"n\":19998}|false|true",
            "2027-03-01 12:00:19.999|0|j|id-19999|é19999|t399|{}|false|true");
  }

  private void sealEight() throws IOException {
    try (EntryStore store = Stores.open(folder, Stores.EACH_BATCH)) {
      for (int n = 0; n < 8; n++) {
        store.append(new BatchId("s", n + 1), filed(entries(10 * n, 10 * n + 10)));
      }
      awaitSealed(folder, 8);
    }
  }

  private List<SegmentName> segments() throws IOException {
    return new EntryFiles(folder).segmentNames();
  }
}
