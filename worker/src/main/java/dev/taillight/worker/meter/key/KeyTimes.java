package dev.taillight.worker.meter.key;

import dev.taillight.model.job.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which keys a work item's time goes to, by sampling. One thread uses it. */
public final class KeyTimes {
  private static final int REPORTED = 3;

  /** Samples fall on some key in any case, so a few of them mean nothing. */
  private static final long TELLING_MILLIS = 250;

  private final KeySketch millis = new KeySketch();
  private final KeySketch values = new KeySketch();
  private @Nullable SeenKey current;
  private long valuesBooked;

  /** Books the time and the values since the last sample to the key at hand. */
  public void sample(KeyTraffic<?> traffic, long elapsedMillis) {
    current = traffic.sampleKey();
    long read = traffic.elementsRead();
    if (current != null) {
      millis.add(current, elapsedMillis);
      values.add(current, Math.max(0, read - valuesBooked));
    }
    valuesBooked = read;
  }

  public List<Progress.KeyTime> slowest() {
    return millis
        .heaviest(REPORTED)
        .filter(key -> millis.weightOf(key) >= TELLING_MILLIS)
        .map(key ->
            new Progress.KeyTime(
                key.hash(),
                millis.weightOf(key),
                values.weightOf(key),
                key.equals(current),
                key.value()))
        .toList();
  }
}
