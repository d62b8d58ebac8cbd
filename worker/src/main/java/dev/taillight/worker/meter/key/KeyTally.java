package dev.taillight.worker.meter.key;

import dev.taillight.model.job.KeyCounts;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the elements that one work item sends into a grouping, or receives. It looks at every one
 * at first, then at a random and ever sparser sample, so that a large input costs a decrement each.
 */
final class KeyTally {
  private static final int EXACT = 2048;
  private static final int WIDEST_STRIDE = 4096;
  private static final int KEYS_BY_COUNT = 16;
  private static final int KEYS_BY_BYTES = 4;
  private static final int PARTS_REPORTED = 8;
  private static final int MOST_PARTS = 1 << 16;

  private final KeySketch counts = new KeySketch();
  private final KeySketch sizes = new KeySketch();
  private final long[] partCounts;
  private final long[] partBytes;
  private long bytes;

  // Written by the counting thread alone. The sampler may read them a little stale.
  private long sampled;
  private int stride = 1;
  private int untilSample = 1;

  /** Takes how many parts the keys are divided into, or 0 if a key's part cannot be told. */
  KeyTally(int parts) {
    partCounts = new long[parts > MOST_PARTS ? 0 : parts];
    partBytes = new long[partCounts.length];
  }

  /** Counts an element, and says whether {@link #add} must follow for it. */
  boolean next() {
    return --untilSample <= 0;
  }

  synchronized void add(@Nullable SeenKey key, long valueBytes) {
    if (key != null) {
      counts.add(key, stride);
      sizes.add(key, stride * valueBytes);
      if (partCounts.length > 0) {
        partCounts[key.partOf(partCounts.length)] += stride;
        partBytes[key.partOf(partCounts.length)] += stride * valueBytes;
      }
    }
    sampled += stride - untilSample;
    bytes += stride * valueBytes;
    // A random stride cannot fall into step with a pattern in the data.
    int mean = (int) Math.min(WIDEST_STRIDE, 1 + sampled / EXACT);
    stride = ThreadLocalRandom.current().nextInt(1, 2 * mean);
    untilSample = stride;
  }

  synchronized long total() {
    return sampled + stride - untilSample;
  }

  synchronized List<KeyCounts> report(String workItem, List<String> steps, boolean received) {
    int parts = partCounts.length;
    List<KeyCounts.Key> heaviest =
        Stream.concat(counts.heaviest(KEYS_BY_COUNT), sizes.heaviest(KEYS_BY_BYTES))
            .distinct()
            .map(key ->
                new KeyCounts.Key(
                    key.hash(),
                    counts.weightOf(key),
                    sizes.weightOf(key),
                    key.value(),
                    key.partOf(parts)))
            .toList();
    List<KeyCounts.Part> largest =
        Stream.concat(largest(partCounts), largest(partBytes))
            .distinct()
            .map(part -> new KeyCounts.Part(part, partCounts[part], partBytes[part]))
            .toList();
    return steps.stream()
        .map(step ->
            new KeyCounts(workItem, step, total(), bytes, heaviest, received, parts, largest))
        .toList();
  }

  private static Stream<Integer> largest(long[] weights) {
    return IntStream.range(0, weights.length)
        .filter(part -> weights[part] > 0)
        .boxed()
        .sorted(Comparator.comparingLong(part -> -weights[part]))
        .limit(PARTS_REPORTED);
  }
}
