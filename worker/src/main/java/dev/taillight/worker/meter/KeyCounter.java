package dev.taillight.worker.meter;

import dev.taillight.model.job.KeyCounts;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Counts the keys that one work item sends into one grouping. It looks at every key at first, then
 * at a random and ever sparser sample, so that a large input costs a decrement per element.
 */
final class KeyCounter<K> {
  private static final int EXACT = 2048;
  private static final int WIDEST_STRIDE = 128;
  private static final int KEYS_REPORTED = 16;

  private final KeyProbe<K> probe;
  private final KeySketch sketch = new KeySketch();

  // Written by the work item's thread alone. The sampler may read them a little stale.
  private long total;
  private int stride = 1;
  private int untilSample = 1;

  KeyCounter(KeyProbe<K> probe) {
    this.probe = probe;
  }

  KeyProbe<K> probe() {
    return probe;
  }

  void count(K key) {
    total++;
    if (--untilSample == 0) {
      sketch.add(probe, key, stride);
      // A random stride cannot fall into step with a pattern in the data.
      int mean = (int) Math.min(WIDEST_STRIDE, 1 + total / EXACT);
      stride = ThreadLocalRandom.current().nextInt(1, 2 * mean);
      untilSample = stride;
    }
  }

  List<KeyCounts> counts(String workItem) {
    List<KeyCounts.Key> heaviest = sketch.heaviest(KEYS_REPORTED);
    return probe.steps().stream()
        .map(step -> new KeyCounts(workItem, step, total, heaviest))
        .toList();
  }
}
