package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Query;
import dev.taillight.store.DataFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Durable, searchable log entries. Safe to share among threads; every call may block on the disk.
 *
 * <p>An {@link IllegalArgumentException} is the caller's fault and an {@link IOException} the
 * store's. The message of either is fit to show to a user.
 */
public interface EntryStore extends Closeable {
  /** Opens the entries of a data folder, recovering from a crash if there was one. */
  static EntryStore open(DataFolder folder) throws IOException {
    return new DiskEntryStore(folder.entries(), DiskEntryStore.SEGMENT_WEIGHT);
  }

  /**
   * Stores all of the entries or none. On return they are on disk and searchable.
   *
   * @throws IllegalArgumentException if an entry is over 2 MiB or nests more than 100 levels, or if
   *     the entries are over 128 MiB in all
   */
  void append(List<LogEntry> entries) throws IOException;

  /**
   * Like {@link #append(List)}, but does nothing if entries of this sender with this or a later
   * sequence are stored.
   *
   * @return false if the batch was passed over as a retry, which an empty one never is
   */
  boolean append(BatchId batch, List<LogEntry> entries) throws IOException;

  /**
   * One page of the matching entries. Those with the same project, timestamp and insert id appear
   * once.
   *
   * @param projects as {@link LogEntry#project} gives them; empty for all
   * @param pageSize at least 1
   * @param pageToken empty for the first page
   * @throws IllegalArgumentException if the token is not from a listing with the same projects,
   *     query and order
   */
  Page list(Set<String> projects, Query query, Order order, int pageSize, String pageToken)
      throws IOException;

  /** How many entries {@link #list} would give over all of its pages. */
  long count(Set<String> projects, Query query) throws IOException;

  /** The files that were found damaged and set aside, now or on an earlier run. */
  List<Path> damagedFiles() throws IOException;
}
