package dev.taillight.analysis;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.WorkItem;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The heaviest keys of one grouping, over all the work items that fed it.
 *
 * @param keys by hash
 */
record KeyDistribution(long total, Map<String, KeyCounts.Key> keys) {

  /** Adds up what the stage's parents sent into a grouping, counting a retried part once. */
  static KeyDistribution into(StageSnapshot reader, Step grouping) {
    Map<String, Map<Integer, KeyCounts>> byStage = new TreeMap<>();
    reader
        .job()
        .all(KeyCounts.class)
        .filter(counts -> counts.step().equals(grouping.id()))
        .forEach(
            counts ->
                reader
                    .job()
                    .find(WorkItem.class, counts.workItem())
                    .filter(item -> item.state() == ExecutionState.SUCCEEDED)
                    .ifPresent(
                        item ->
                            byStage
                                .computeIfAbsent(item.stage(), stage -> new TreeMap<>())
                                .put(item.index(), counts)));
    // Spark gives a parent a new id when it reuses that parent's output, so none may match.
    if (!Collections.disjoint(byStage.keySet(), reader.stage().parents())) {
      byStage.keySet().retainAll(reader.stage().parents());
    }

    long total = 0;
    Map<String, KeyCounts.Key> keys = new TreeMap<>();
    for (Map<Integer, KeyCounts> parts : byStage.values()) {
      for (KeyCounts part : parts.values()) {
        total += part.total();
        for (KeyCounts.Key key : part.heaviest()) {
          keys.merge(
              key.hash(),
              key,
              (a, b) -> new KeyCounts.Key(a.hash(), a.count() + b.count(), a.value()));
        }
      }
    }
    return new KeyDistribution(total, keys);
  }

  Optional<KeyCounts.Key> heaviest() {
    return keys.values().stream().max(Comparator.comparingLong(KeyCounts.Key::count));
  }

  /**
   * Whether the key alone has twice the elements of an average other work item, or else doubles its
   * own work item's and is twice as heavy as any other key.
   */
  boolean isHot(KeyCounts.Key key, int workItems) {
    double rest = (double) total - key.count();
    long runnerUp =
        keys.values().stream()
            .filter(other -> !other.equals(key))
            .mapToLong(KeyCounts.Key::count)
            .max()
            .orElse(0);
    return key.count() > 1
        && (key.count() * (workItems - 1.0) >= 2 * rest
            || (key.count() >= rest / workItems && key.count() >= 2 * runnerUp));
  }

  double shareOf(KeyCounts.Key key) {
    return Math.min(1, key.count() / (double) total);
  }
}
