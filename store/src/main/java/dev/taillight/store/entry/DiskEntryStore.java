package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Query;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A write-ahead log, sealed in the background into Parquet segments. */
final class DiskEntryStore implements EntryStore {
  /** The {@link Batch#weight} at which a log file is sealed: about 90,000 Dataflow entries. */
  static final long SEGMENT_WEIGHT = 96 << 20;

  // Within these a segment can always be sealed in DuckDB's memory.
  private static final long MAX_ENTRY_BYTES = 2 << 20;
  private static final long MAX_BATCH_WEIGHT = 128 << 20;

  private final EntryFiles files;
  private final DuckDb duckDb;
  private final Search search;
  private final Committer committer;
  private final Sealer sealer;

  DiskEntryStore(Path folder, long segmentWeight) throws IOException {
    files = new EntryFiles(folder);
    Recovery recovery = Recovery.of(files);
    Catalog catalog = new Catalog(recovery.contents());
    duckDb = new DuckDb(files.scratch());
    SegmentReader reader = new SegmentReader(duckDb, files, catalog);
    search = new Search(catalog, reader);
    committer = new Committer(files, catalog, recovery.wal(), segmentWeight);
    sealer = new Sealer(files, catalog, reader, new SegmentWriter(duckDb, files.scratch()));
  }

  @Override
  public void append(List<LogEntry> entries) throws IOException {
    commit(null, entries);
  }

  @Override
  public boolean append(BatchId batch, List<LogEntry> entries) throws IOException {
    return commit(batch, entries);
  }

  private boolean commit(@Nullable BatchId id, List<LogEntry> entries) throws IOException {
    if (entries.isEmpty()) {
      return true;
    }
    byte[] payload = BatchEncoder.encode(id, entries);
    // Searches get what the log holds, so an entry reads the same now, once sealed and after a
    // restart, whatever the caller does with its maps.
    Batch batch = BatchDecoder.decode(ByteBuffer.wrap(payload));
    if (batch.largestEntry() > MAX_ENTRY_BYTES) {
      throw new IllegalArgumentException(
          "An entry is larger than 2 MiB. Shorten its payload or labels.");
    }
    if (batch.weight() > MAX_BATCH_WEIGHT) {
      throw new IllegalArgumentException(
          "The entries, each with its labels, are larger than 128 MiB. Write fewer at a time.");
    }
    return committer.commit(batch, payload);
  }

  @Override
  public Page list(Set<String> projects, Query query, Order order, int pageSize, String pageToken)
      throws IOException {
    if (pageSize < 1) {
      throw new IllegalArgumentException("The page size is " + pageSize + ". Ask for at least 1.");
    }
    return search.list(new Question(projects, query), order, pageSize, pageToken);
  }

  @Override
  public long count(Set<String> projects, Query query) throws IOException {
    return search.count(new Question(projects, query));
  }

  @Override
  public List<Path> damagedFiles() throws IOException {
    return files.damagedFiles();
  }

  @Override
  public void close() throws IOException {
    try (duckDb;
        sealer) {
      committer.close();
    }
  }
}
