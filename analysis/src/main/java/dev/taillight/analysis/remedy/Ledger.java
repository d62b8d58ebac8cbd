package dev.taillight.analysis.remedy;

import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Remedy.Action;
import dev.taillight.model.job.WorkItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A job's remedies so far, and those that one look at it adds. */
public final class Ledger {
  private final Map<String, List<Remedy>> byWorker = new HashMap<>();
  private final List<Remedy> added = new ArrayList<>();

  public Ledger(JobSnapshot job) {
    // A job that was read from disk may have them in any order.
    job.all(Remedy.class).sorted(Remedy.IN_ORDER).forEach(this::index);
  }

  public List<Remedy> added() {
    return added;
  }

  /** The order that keeps work from a worker, unless that was refused or has been undone. */
  public Optional<Remedy> drainOf(String worker) {
    return last(
            worker,
            remedy ->
                (remedy.action().drains() || remedy.action() == Action.RESTORE) && remedy.stands())
        .filter(remedy -> remedy.action().drains());
  }

  /** The latest order of one kind for a work item. */
  public Optional<Remedy> of(WorkItem item, Action action) {
    return last(
        item.worker(), remedy -> remedy.action() == action && remedy.workItem().equals(item.id()));
  }

  void add(Remedy remedy) {
    index(remedy);
    added.add(remedy);
  }

  Optional<Remedy> last(String worker, Predicate<Remedy> wanted) {
    return byWorker.getOrDefault(worker, List.of()).stream()
        .filter(wanted)
        .reduce((_, later) -> later);
  }

  Stream<Remedy> all() {
    return byWorker.values().stream().flatMap(List::stream);
  }

  private void index(Remedy remedy) {
    byWorker.computeIfAbsent(remedy.worker(), _ -> new ArrayList<>()).add(remedy);
  }
}
