package dev.taillight.store.entry;

import static dev.taillight.store.entry.Stores.EACH_BATCH;
import static dev.taillight.store.entry.Stores.NEVER;
import static dev.taillight.store.entry.Stores.all;
import static dev.taillight.store.entry.Stores.awaitSealed;
import static dev.taillight.store.entry.Stores.entries;
import static dev.taillight.store.entry.Stores.entry;
import static dev.taillight.store.entry.Stores.storedRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
  @TempDir Path folder;
  private EntryFiles files;
  private byte[] log;
  private int frame;

  /** Three frames of one size, with one entry each. */
  @BeforeEach
  void writeLog() throws IOException {
    files = new EntryFiles(folder);
    try (EntryStore store = new DiskEntryStore(folder, NEVER)) {
      for (int n = 3; n < 6; n++) {
        store.append(List.of(entry(n)));
      }
    }
    log = Files.readAllBytes(files.wal(1));
    frame = log.length / 3;
  }

  @Test
  void aTailTornAtAnyByteIsDroppedQuietly() throws IOException {
    for (int length = 2 * frame; length < log.length; length++) {
      Files.write(files.wal(1), Arrays.copyOf(log, length));

      WalFile.Content content = WalFile.read(files.wal(1));
      assertThat(content.payloads()).hasSize(2);
      assertThat(content.damaged()).isFalse();
    }
    try (EntryStore store = new DiskEntryStore(folder, NEVER)) {
      store.append(List.of(entry(9)));
    }
    assertHolds(List.of(entry(3), entry(4), entry(9)));
  }

  @Test
  void anOlderFileThatIsCutShortIsDamaged() throws IOException {
    Files.write(files.wal(1), Arrays.copyOf(log, log.length - 1));
    Files.createFile(files.wal(2));

    assertHolds(entries(3, 5), "000000000001.wal");
  }

  @Test
  void zerosAfterTheLastFrameAreNoDamage() throws IOException {
    Files.write(files.wal(1), Arrays.copyOf(log, log.length + 4096));

    assertHolds(entries(3, 6));
  }

  @Test
  void anyChangedByteIsNoticedAndCostsOnlyItsFrame() throws IOException {
    for (int offset = 0; offset < log.length; offset++) {
      Files.write(files.wal(1), log);
      flip(files.wal(1), offset);

      WalFile.Content content = WalFile.read(files.wal(1));
      assertThat(content.payloads()).hasSize(2);
      assertThat(content.damaged()).isTrue();
    }
  }

  @Test
  void aDamagedLogIsKeptAndTheRestOfItSealed() throws IOException {
    flip(files.wal(1), frame + 1);
    byte[] damaged = Files.readAllBytes(files.wal(1));

    try (EntryStore store = new DiskEntryStore(folder, NEVER)) {
      awaitSealed(folder, 1);
      assertThat(store.damagedFiles().get(0)).hasBinaryContent(damaged);
    }
    assertHolds(List.of(entry(3), entry(5)), "000000000001.wal");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSealCutShortLosesAndRepeatsNothing(boolean segmentInPlace) throws Exception {
    seal();
    Files.write(files.wal(1), log);
    if (!segmentInPlace) {
      Files.move(files.segment(1), files.scratch().resolve("segment.parquet"));
    }

    try (EntryStore store = new DiskEntryStore(folder, NEVER)) {
      assertThat(store.count(Set.of(), Query.ALL)).isEqualTo(4);
      awaitSealed(folder, 2);
      await().until(() -> !Files.exists(files.wal(1)));
    }
    assertHolds(entries(3, 7));
    assertThat(storedRows(folder)).isEqualTo(4);
  }

  @Test
  void aDamagedSegmentIsSetAsideAndTheRestIsSearched() throws IOException {
    seal();
    flip(files.segment(1), 40);

    assertHolds(entries(6, 7), "000000000001.parquet", "000000000001.summary");
  }

  @Test
  void aMissingSegmentIsReported() throws IOException {
    seal();
    Files.delete(files.segment(1));

    assertHolds(entries(6, 7), "000000000001.summary");
  }

  @Test
  void aDamagedSummaryLosesNoEntry() throws IOException {
    seal();
    flip(files.summary(1), 10);

    assertHolds(entries(3, 7), "000000000001.summary");
  }

  /** Seals the log as segment 1, and entry 6 as segment 2. */
  private void seal() throws IOException {
    try (EntryStore store = new DiskEntryStore(folder, EACH_BATCH)) {
      store.append(entries(6, 7));
      awaitSealed(folder, 2);
    }
  }

  private void assertHolds(List<LogEntry> entries, String... damaged) throws IOException {
    try (EntryStore store = new DiskEntryStore(folder, NEVER)) {
      assertThat(all(store)).isEqualTo(entries);
      assertThat(store.count(Set.of("p"), Query.parse("severity=INFO line")))
          .isEqualTo(entries.size());
      assertThat(store.damagedFiles())
          .map(file -> file.getFileName().toString())
          .containsExactly(damaged);
    }
  }

  private static void flip(Path file, int offset) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[offset] ^= 0x10;
    Files.write(file, bytes);
  }
}
