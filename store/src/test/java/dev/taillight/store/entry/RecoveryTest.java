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
import dev.taillight.store.search.Question;
import dev.taillight.store.wal.WalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
  private static final SegmentName FIRST = new SegmentName(1, 1, 0);

  @TempDir Path folder;
  private EntryFiles files;
  private byte[] log;
  private int frame;

  /** Three frames of one size, with one entry each. */
  @BeforeEach
  void writeLog() throws IOException {
    files = new EntryFiles(folder);
    try (EntryStore store = Stores.open(folder, NEVER)) {
      for (int n = 3; n < 6; n++) {
        Stores.append(store, List.of(entry(n)));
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
    try (EntryStore store = Stores.open(folder, NEVER)) {
      Stores.append(store, List.of(entry(9)));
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

    try (EntryStore store = Stores.open(folder, NEVER)) {
      awaitSealed(folder, 1);
      assertThat(store.damagedFiles().getFirst()).hasBinaryContent(damaged);
    }
    assertHolds(List.of(entry(3), entry(5)), "000000000001.wal");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSealCutShortLosesAndRepeatsNothing(boolean segmentInPlace) throws Exception {
    seal();
    Files.write(files.wal(1), log);
    if (!segmentInPlace) {
      Files.move(files.segment(FIRST), files.scratch().resolve("segment.parquet"));
    }

    try (EntryStore store = Stores.open(folder, NEVER)) {
      assertThat(store.count(Stores.ALL)).isEqualTo(4);
      awaitSealed(folder, 2);
      await().until(() -> !Files.exists(files.wal(1)));
    }
    assertHolds(entries(3, 7));
    assertThat(storedRows(folder)).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.1, 0.9999})
  void aSegmentThatIsCutShortIsSetAsideAndTheRestIsSearched(double part) throws IOException {
    seal();
    byte[] whole = Files.readAllBytes(files.segment(FIRST));
    Files.write(files.segment(FIRST), Arrays.copyOf(whole, (int) (part * whole.length)));

    assertHolds(entries(6, 7), FIRST.toString());
  }

  @Test
  void aChangedByteIsFoundAsItIsRead() throws IOException {
    seal();
    flip(files.segment(FIRST), 30);

    assertHolds(entries(6, 7), FIRST.toString());
  }

  /** Seals the log as segment 1, and entry 6 as segment 2. */
  private void seal() throws IOException {
    try (EntryStore store = Stores.open(folder, EACH_BATCH)) {
      Stores.append(store, entries(6, 7));
      awaitSealed(folder, 2);
    }
  }

  private void assertHolds(List<LogEntry> entries, String... damaged) throws IOException {
    try (EntryStore store = Stores.open(folder, NEVER)) {
      assertThat(all(store)).isEqualTo(entries);
      assertThat(store.count(Question.about(Query.parse("severity=INFO line"))))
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
