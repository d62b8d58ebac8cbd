package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one append, as they read back from the write-ahead log.
 *
 * @param weight about the bytes that the entries would take in memory if they shared nothing
 * @param largestEntry the size of the largest entry, in bytes
 */
record Batch(
    @Nullable BatchId id,
    List<LogEntry> entries,
    TimeRange times,
    long weight,
    long largestEntry) {}
