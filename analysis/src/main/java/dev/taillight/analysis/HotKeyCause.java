package dev.taillight.analysis;

import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.WorkItem;
import java.util.List;
import java.util.Optional;

/** Blames a key only if it is both hot and the one that the lagging work item has. */
final class HotKeyCause {
  private HotKeyCause() {}

  static Optional<Diagnosis> diagnose(StageSnapshot stage, WorkItem item) {
    for (Step grouping : stage.groupings()) {
      KeyDistribution keys = KeyDistribution.into(stage, grouping);
      Optional<KeyCounts.Key> hot =
          keyOf(stage, item, keys).filter(key -> keys.isHot(key, stage.stage().workItems()));
      if (hot.isPresent()) {
        return Optional.of(describe(grouping, keys, hot.get()));
      }
    }
    return Optional.empty();
  }

  private static Optional<KeyCounts.Key> keyOf(
      StageSnapshot stage, WorkItem item, KeyDistribution keys) {
    Optional<Progress> progress = stage.progress(item);
    Optional<KeyCounts.Key> beingProcessed =
        progress
            .flatMap(
                seen ->
                    Optional.ofNullable(seen.slowestKey())
                        .filter(key -> key.millis() * 3 >= seen.activeMillis()))
            .map(key -> keys.keys().get(key.hash()));
    return beingProcessed.or(() -> keys.heaviest().filter(key -> wentToNoPeer(stage, item, key)));
  }

  /**
   * A work item may spend its time fetching a key's values rather than processing them. The key is
   * then its own if all its peers have finished, and none read as many values as the key has.
   */
  private static boolean wentToNoPeer(StageSnapshot stage, WorkItem item, KeyCounts.Key key) {
    List<WorkItem> peers =
        stage.succeeded().stream().filter(peer -> peer.index() != item.index()).toList();
    List<Progress> seen = peers.stream().flatMap(peer -> stage.progress(peer).stream()).toList();
    long mostRead = seen.stream().mapToLong(Progress::elements).max().orElse(0);
    return seen.size() >= stage.stage().workItems() - 1
        && mostRead > 0
        && mostRead < key.count() / 2;
  }

  private static Diagnosis describe(Step grouping, KeyDistribution keys, KeyCounts.Key key) {
    double share = keys.shareOf(key);
    String name =
        key.value().isEmpty()
            ? "One key (hash " + key.hash() + ")"
            : "The key '" + key.value() + "'";
    String evidence =
        "%s has %s of the %s elements grouped by step '%s', and this work item has that key."
            .formatted(name, Figures.percent(share), Figures.count(keys.total()), grouping.id());
    String advice =
        grouping.kind() == Step.Kind.GROUP_BY_KEY
            ? "Re-key the data with a ParDo so that this key spreads out. If the values are only"
                + " aggregated, use Combine.perKey instead of grouping first."
            : "State keeps a key's elements in one work item. Split the key into several with a"
                + " ParDo, and merge their results afterwards.";
    if (key.value().isEmpty()) {
      advice += " Run with --hotKeyLoggingEnabled to see the key.";
    }
    return new Diagnosis(
        Straggler.Cause.HOT_KEY,
        grouping.id(),
        new Straggler.HotKey(key.hash(), share, key.count(), key.value()),
        evidence,
        advice);
  }
}
