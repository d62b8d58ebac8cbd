package dev.taillight.store.search;

import com.google.common.collect.Lists;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.store.block.Block;
import dev.taillight.store.block.Column;
import dev.taillight.store.block.Rows;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row that a search has chosen, and not yet read. */
record Hit(Block block, int row) {
  /** A list of entries ends with the one that passes this size. */
  static final long MOST_BYTES = 16 << 20;

  /** Each block's columns are read once for this many hits, which cannot be too large together. */
  private static final int AT_ONCE = 128;

  /** Reads hits in their order, and returns how many bytes they have. It stops after too many. */
  static long read(List<Hit> hits, long mostBytes, List<LogEntry> entries) {
    long bytes = 0;
    for (List<Hit> some : Lists.partition(hits, AT_ONCE)) {
      LogEntry[] read = new LogEntry[some.size()];
      int[] sizes = new int[some.size()];
      IntStream.range(0, some.size())
          .boxed()
          .collect(Collectors.groupingBy(index -> some.get(index).block()))
          .forEach((block, indexes) -> {
            Rows rows = new Rows(block);
            for (int index : indexes) {
              read[index] = rows.entryAt(some.get(index).row());
              sizes[index] = rows.sizeAt(some.get(index).row());
            }
          });
      for (int index = 0; index < read.length; index++) {
        entries.add(read[index]);
        bytes += sizes[index];
        if (bytes > mostBytes) {
          return bytes;
        }
      }
    }
    return bytes;
  }

  /** Of duplicates, the one that was stored first is shown. */
  Hit orEarlier(Hit other) {
    boolean repeated = block.repeated().get(row);
    if (repeated != other.block.repeated().get(other.row)) {
      return repeated ? other : this;
    }
    int order = Long.compare(other.block.received()[other.row], block.received()[row]);
    // Within one batch any rule will do that gives every search the same choice.
    for (Iterator<Column> columns = Column.ALL.iterator(); order == 0 && columns.hasNext(); ) {
      Column column = columns.next();
      order =
          Comparator.<String>nullsFirst(Comparator.naturalOrder())
              .compare(other.block.texts(column).at(other.row), block.texts(column).at(row));
    }
    return order < 0 ? other : this;
  }
}
