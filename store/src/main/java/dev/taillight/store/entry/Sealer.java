package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.store.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The thread that turns each full file of the write-ahead log into a segment. Renaming the segment
 * into place is the one step that counts: before it a restart seals the log file again, and after
 * it a restart deletes the log file.
 */
final class Sealer implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Sealer.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(2);

  private final EntryFiles files;
  private final Catalog catalog;
  private final SegmentReader reader;
  private final SegmentWriter writer;
  private final CompletableFuture<?> stopped;

  Sealer(EntryFiles files, Catalog catalog, SegmentReader reader, SegmentWriter writer) {
    this.files = files;
    this.catalog = catalog;
    this.reader = reader;
    this.writer = writer;
    stopped = Background.start("taillight-seal", this::run);
  }

  private void run() throws InterruptedException {
    boolean failing = false;
    for (Unsealed full = catalog.awaitFull(); full != null; full = catalog.awaitFull()) {
      try {
        seal(full);
        failing = false;
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        if (!failing) {
          LOG.warn(
              "Cannot seal {} ({}). Its entries are safe, and sealing is retried.",
              files.wal(full.number()),
              e.toString());
        }
        failing = true;
        catalog.sealingFailed(e, RETRY_PAUSE);
      }
    }
  }

  private void seal(Unsealed full) throws IOException {
    long number = full.number();
    List<LogEntry> entries =
        full.batches().stream().flatMap(batch -> batch.entries().stream()).toList();
    Segment segment = null;
    if (!entries.isEmpty()) {
      Path draft = files.scratch().resolve("segment.parquet");
      Summary summary = writer.write(entries, repeated(entries), full.sequences(), draft);
      DurableFiles.write(files.summary(number), summary.encode());
      DurableFiles.move(draft, files.segment(number));
      segment = new Segment(number, files.segment(number), summary);
    }
    Files.deleteIfExists(files.wal(number));
    catalog.sealed(full, segment);
  }

  /** Marks the entries whose key was stored before, so that the others can simply be counted. */
  private BitSet repeated(List<LogEntry> entries) throws IOException {
    BitSet repeated = new BitSet();
    List<EntryKey> keys = entries.stream().map(EntryKey::of).toList();
    Set<EntryKey> fresh = new HashSet<>(keys);
    reader.removeStored(
        fresh, catalog.contents().segments(), Question.EVERYTHING, SegmentReader.Scope.FIRSTS);
    for (int i = 0; i < keys.size(); i++) {
      if (!fresh.remove(keys.get(i))) {
        repeated.set(i);
      }
    }
    return repeated;
  }

  /** Finishes the segment in hand. Any other full file waits for the next start. */
  @Override
  public void close() {
    catalog.close();
    stopped.join();
  }
}
