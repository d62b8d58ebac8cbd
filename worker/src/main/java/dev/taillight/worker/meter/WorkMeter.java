package dev.taillight.worker.meter;

import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Progress;
import dev.taillight.worker.step.StepFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures one work item. Its own thread calls the public methods, which cost a few plain writes;
 * the sampler reads those writes without a lock, and may see them a little late.
 */
public final class WorkMeter {
  private final String stage;
  private final String workItem;
  private final String thread = Long.toString(Thread.currentThread().getId());
  private final Supplier<@Nullable String> mark;
  private final List<KeyCounter<?>> counters = new CopyOnWriteArrayList<>();

  private @Nullable KeyCounter<?> lastCounter;
  private @Nullable CurrentKey<?> currentKey;
  private long valuesRead;
  private volatile LongSupplier elementsTaken = () -> 0;
  private volatile boolean ended;

  // The sampler's own.
  private final Map<String, Long> millisByMark = new HashMap<>();
  private final KeySketch millisByKey = new KeySketch();
  private long activeMillis;

  private record CurrentKey<K>(KeyProbe<K> probe, K key) {
    void addTo(KeySketch sketch, long millis) {
      sketch.add(probe, key, millis);
    }
  }

  public WorkMeter(String stage, String workItem, Supplier<@Nullable String> mark) {
    this.stage = stage;
    this.workItem = workItem;
    this.mark = mark;
  }

  public String stage() {
    return stage;
  }

  public String workItem() {
    return workItem;
  }

  public String thread() {
    return thread;
  }

  public Supplier<@Nullable String> mark() {
    return mark;
  }

  /** Says where to read how many elements the work item's first step has taken. */
  public void countElementsWith(LongSupplier counter) {
    elementsTaken = counter;
  }

  @SuppressWarnings("unchecked") // The counter was made for this very probe.
  public <K> void keySent(KeyProbe<K> probe, K key) {
    KeyCounter<?> counter = lastCounter;
    if (counter == null || counter.probe() != probe) {
      counter = counterOf(probe);
      lastCounter = counter;
    }
    ((KeyCounter<K>) counter).count(key);
  }

  /** The work item turns to this key's values. */
  public <K> void keyReceived(KeyProbe<K> probe, K key) {
    currentKey = new CurrentKey<>(probe, key);
  }

  public void valueReceived() {
    valuesRead++;
  }

  public void end() {
    ended = true;
  }

  public boolean hasEnded() {
    return ended;
  }

  /** Books the time since the last sample to whatever the work item is doing now. */
  void sample(long millis) {
    CurrentKey<?> key = currentKey;
    if (key == null && elements() == 0) {
      return;
    }
    activeMillis += millis;
    String name = mark.get();
    if (name != null) {
      millisByMark.merge(name, millis, Long::sum);
    }
    if (key != null) {
      key.addTo(millisByKey, millis);
    }
  }

  List<JobUpdate> updates(StepFinder steps) {
    String step =
        millisByMark.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(most -> steps.ofBeamName(most.getKey()))
            .orElse("");
    Progress.KeyTime slowest =
        millisByKey.heaviest(1).stream()
            .map(key -> new Progress.KeyTime(key.hash(), key.count()))
            .findFirst()
            .orElse(null);
    List<JobUpdate> updates = new ArrayList<>();
    updates.add(new Progress(workItem, elements(), activeMillis, step, slowest));
    counters.forEach(counter -> updates.addAll(counter.counts(workItem)));
    return updates;
  }

  private long elements() {
    return valuesRead > 0 ? valuesRead : elementsTaken.getAsLong();
  }

  private KeyCounter<?> counterOf(KeyProbe<?> probe) {
    for (KeyCounter<?> counter : counters) {
      if (counter.probe() == probe) {
        return counter;
      }
    }
    KeyCounter<?> counter = new KeyCounter<>(probe);
    counters.add(counter);
    return counter;
  }
}
