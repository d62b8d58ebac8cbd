package dev.taillight.analysis.pace;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.WorkItem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** How one grouping's elements are spread over its keys, and over the stage that reads it. */
public final class KeyDistribution {
  private static final Comparator<KeyCounts.Key> HEAVIEST_FIRST =
      Comparator.comparingLong(KeyCounts.Key::count).reversed().thenComparing(KeyCounts.Key::hash);

  private final Step step;
  private final int parts;
  private final Map<String, Set<Integer>> counted = new HashMap<>();
  private final Map<String, KeyCounts.Key> keys = new HashMap<>();
  private final Map<Integer, Part> byPart = new HashMap<>();
  private final Part even = new Part();
  private boolean routed = true;
  private int senders;
  private long total;
  private long bytes;

  /** What one part gets beyond what every part does. */
  private static final class Part {
    private final List<String> keys = new ArrayList<>();
    private double elements;
    private double bytes;

    void add(double moreElements, double moreBytes) {
      elements += moreElements;
      bytes += moreBytes;
    }
  }

  private KeyDistribution(Step step, int parts) {
    this.step = step;
    this.parts = parts;
  }

  /**
   * Adds up what a stage's work items received of a grouping, or else what its parents sent. A part
   * that was retried counts once.
   */
  static Optional<KeyDistribution> of(JobSnapshot job, Stage reader, Step grouping) {
    Map<String, KeyCounts> counts = job.keyCountsOf(grouping.id());
    Map<Integer, KeyCounts> received = new TreeMap<>();
    for (WorkItem item : job.workItemsOf(reader.id())) {
      KeyCounts own = counts.get(item.id());
      if (own != null && own.received()) {
        received.merge(item.index(), own, (a, b) -> a.total() >= b.total() ? a : b);
      }
    }
    if (!received.isEmpty()) {
      KeyDistribution sum = new KeyDistribution(grouping, reader.workItems());
      received.forEach(sum::addReceived);
      return Optional.of(sum);
    }
    // A finished sender's counts never change, and a large stage has too many to add up each
    // second.
    List<String> stages = senderStages(job, reader, counts);
    KeyDistribution sum =
        job.memo(
            List.of(grouping.id(), stages, reader.workItems()),
            KeyDistribution.class,
            () -> new KeyDistribution(grouping, reader.workItems()));
    stages.forEach(stage -> sum.addFinished(job, stage, counts));
    return sum.senders == 0 ? Optional.empty() : Optional.of(sum);
  }

  public Step step() {
    return step;
  }

  public long total() {
    return total;
  }

  public long bytes() {
    return bytes;
  }

  /** How many work items sent into the grouping; 0 where keys are counted as they arrive. */
  public int senders() {
    return senders;
  }

  public Optional<KeyCounts.Key> key(String hash) {
    return Optional.ofNullable(keys.get(hash));
  }

  public Stream<KeyCounts.Key> heaviest() {
    return keys.values().stream().sorted(HEAVIEST_FIRST);
  }

  public double shareOf(KeyCounts.Key key) {
    return total == 0 ? 0 : Math.min(1, key.count() / (double) total);
  }

  /** Where the senders could not tell a key's part, a work item's keys are those it was seen on. */
  Load loadOf(WorkItem item, Progress progress) {
    if (!routed) {
      return new Load(
          this, 0, 0, heaviestOf(progress.slowestKeys().stream().map(Progress.KeyTime::hash)));
    }
    Part own = byPart.getOrDefault(item.index(), new Part());
    return new Load(
        this,
        Math.round(even.elements + own.elements),
        Math.round(even.bytes + own.bytes),
        heaviestOf(own.keys.stream()));
  }

  /** Spark gives a parent a new id when it reuses that parent's output, so none may have counts. */
  private static List<String> senderStages(
      JobSnapshot job, Stage reader, Map<String, KeyCounts> counts) {
    List<String> parents =
        reader.parents().stream()
            .filter(parent ->
                job.workItemsOf(parent).stream()
                    .map(item -> counts.get(item.id()))
                    .anyMatch(own -> own != null && !own.received()))
            .toList();
    boolean reused =
        reader.parents().stream().anyMatch(parent -> job.find(Stage.class, parent).isEmpty());
    return !parents.isEmpty() || !reused
        ? parents
        : counts.values().stream()
            .filter(own -> !own.received())
            .flatMap(own -> job.find(WorkItem.class, own.workItem()).stream())
            .map(WorkItem::stage)
            .filter(stage -> !stage.equals(reader.id()))
            .limit(1)
            .toList();
  }

  private List<KeyCounts.Key> heaviestOf(Stream<String> hashes) {
    return hashes.flatMap(hash -> key(hash).stream()).sorted(HEAVIEST_FIRST).toList();
  }

  private void addReceived(int part, KeyCounts counts) {
    addKeys(counts, _ -> part);
    partAt(part).add((double) counts.total(), (double) counts.bytes());
  }

  private void addFinished(JobSnapshot job, String stage, Map<String, KeyCounts> counts) {
    Set<Integer> done = counted.computeIfAbsent(stage, _ -> new HashSet<>());
    for (WorkItem item : job.workItemsOf(stage)) {
      KeyCounts own =
          item.state() != ExecutionState.SUCCEEDED || done.contains(item.index())
              ? null
              : counts.get(item.id());
      if (own != null && job.find(Progress.class, item.id()).map(Progress::ended).orElse(true)) {
        done.add(item.index());
        addSent(own);
      }
    }
  }

  /** A sender names its largest parts. The rest of what it sent is taken as spread evenly. */
  private void addSent(KeyCounts counts) {
    senders++;
    routed &= counts.parts() == parts;
    addKeys(counts, KeyCounts.Key::part);
    double restElements = (double) counts.total();
    double restBytes = (double) counts.bytes();
    for (KeyCounts.Part part : counts.largestParts()) {
      restElements -= (double) part.count();
      restBytes -= (double) part.bytes();
    }
    int others = counts.parts() - counts.largestParts().size();
    double eachElements = others <= 0 ? 0 : Math.max(0, restElements) / others;
    double eachBytes = others <= 0 ? 0 : Math.max(0, restBytes) / others;
    even.add(eachElements, eachBytes);
    for (KeyCounts.Part part : counts.largestParts()) {
      partAt(part.index())
          .add((double) part.count() - eachElements, (double) part.bytes() - eachBytes);
    }
  }

  private void addKeys(KeyCounts counts, ToIntFunction<KeyCounts.Key> partOf) {
    total += counts.total();
    bytes += counts.bytes();
    for (KeyCounts.Key key : counts.heaviest()) {
      KeyCounts.Key before = keys.putIfAbsent(key.hash(), key);
      if (before == null) {
        partAt(partOf.applyAsInt(key)).keys.add(key.hash());
      } else {
        keys.put(
            key.hash(),
            new KeyCounts.Key(
                key.hash(),
                before.count() + key.count(),
                before.bytes() + key.bytes(),
                key.value(),
                key.part()));
      }
    }
  }

  private Part partAt(int index) {
    return byPart.computeIfAbsent(index, _ -> new Part());
  }
}
