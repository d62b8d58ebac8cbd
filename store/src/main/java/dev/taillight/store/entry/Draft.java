package dev.taillight.store.entry;

import dev.taillight.store.block.MemoryBlock;
import dev.taillight.store.block.Part;
import dev.taillight.store.search.Search;
import dev.taillight.store.wal.Batch;
import dev.taillight.store.wal.BatchId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A batch on its way to the log. Its own thread does all that it can, the search of the segments
 * for its keys included, so that the committing thread is never held up by one batch.
 */
final class Draft {
  private final @Nullable BatchId id;
  private final List<MemoryBlock> blocks;
  private final ByteBuffer body;
  private final List<long[]> hashes = new ArrayList<>();
  private final KeyHashes sealed = new KeyHashes();
  private final Unsealed oldestUnsealed;

  Draft(@Nullable BatchId id, List<MemoryBlock> blocks, Catalog.Contents contents) {
    this.id = id;
    this.blocks = blocks;
    this.body = Batch.encodeBlocks(blocks);
    this.oldestUnsealed = contents.unsealed().getFirst();
    for (MemoryBlock block : blocks) {
      hashes.add(Unsealed.hashesOf(block));
      List<Part> near =
          contents.segments().stream()
              .filter(segment -> segment.summary().times().overlaps(block.summary().times()))
              .map(Part.class::cast)
              .toList();
      if (!near.isEmpty()) {
        Search.keysAt(near, LongStream.of(block.times()).sorted().toArray(), sealed::add);
      }
    }
  }

  @Nullable BatchId id() {
    return id;
  }

  long weight() {
    return body.capacity();
  }

  ByteBuffer body() {
    return body;
  }

  /** Marks its repeats, and gives its keys to the current file. A mark too many does no harm. */
  Batch stamp(long received, Unsealed current) {
    List<KeyHashes> earlier = new ArrayList<>(List.of(sealed));
    for (Unsealed file = oldestUnsealed; !file.equals(current); file = file.next()) {
      earlier.add(file.keys());
    }
    List<MemoryBlock> stamped = new ArrayList<>();
    for (MemoryBlock block : blocks) {
      long[] keys = hashes.get(stamped.size());
      BitSet repeated = new BitSet(0);
      for (int row = 0; row < keys.length; row++) {
        boolean seen = !current.keys().add(keys[row]);
        for (int file = 0; !seen && file < earlier.size(); file++) {
          seen = earlier.get(file).contains(keys[row]);
        }
        if (seen) {
          repeated.set(row);
        }
      }
      stamped.add(block.stamped(received, repeated));
    }
    return new Batch(id, received, stamped);
  }
}
