package dev.taillight.spark.remedy;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps tasks from slow executors, except while the job cannot do without one: when it is the last,
 * or a running stage reads a collection that it has cached.
 */
final class Drains {
  private final Scheduling scheduling;
  private final Holdings holdings;
  private final Caches caches;
  private final Set<String> wanted = new HashSet<>();
  private final Set<String> reserved = new HashSet<>();
  private final Set<String> leaving = new HashSet<>();
  private @Nullable Runnable undoCacheWait;

  Drains(Scheduling scheduling, Holdings holdings, Caches caches) {
    this.scheduling = scheduling;
    this.holdings = holdings;
    this.caches = caches;
  }

  /** Says whether the executor gets no tasks as of now. */
  synchronized boolean add(String executor) {
    if (undoCacheWait == null) {
      undoCacheWait = scheduling.waitForCaches();
    }
    wanted.add(executor);
    return apply(executor);
  }

  /** Says whether it gets tasks again, which one that is leaving never does. */
  synchronized boolean remove(String executor) {
    if (wanted.remove(executor)) {
      apply(executor);
    }
    return !leaving.contains(executor);
  }

  /** Keeps tasks from a healthy executor, until it is admitted. */
  synchronized void reserve(String executor) {
    reserved.add(executor);
    apply(executor);
  }

  synchronized boolean isReserved(String executor) {
    return reserved.contains(executor);
  }

  synchronized void admit(String executor) {
    if (reserved.remove(executor)) {
      apply(executor);
    }
  }

  synchronized void admitAll() {
    Set.copyOf(reserved).forEach(this::admit);
  }

  synchronized void removeAll() {
    admitAll();
    Set.copyOf(wanted).forEach(this::remove);
    if (undoCacheWait != null) {
      undoCacheWait.run();
    }
  }

  synchronized boolean holds(String executor) {
    return wanted.contains(executor) && apply(executor);
  }

  /** Keeps an executor drained whatever comes, if it is drained now. */
  synchronized boolean beginLeaving(String executor) {
    return holds(executor) && leaving.add(executor);
  }

  synchronized void stays(String executor) {
    leaving.remove(executor);
    apply(executor);
    update();
  }

  /** To be called whenever a stage starts or ends, or an executor comes or goes. */
  synchronized void update() {
    wanted.removeIf(executor -> !scheduling.isAlive(executor));
    reserved.removeIf(executor -> !scheduling.isAlive(executor));
    // Those in reserve come first, so that one of them takes over if all others are lost.
    reserved.forEach(this::apply);
    wanted.forEach(this::apply);
  }

  private boolean apply(String executor) {
    Set<Integer> read = caches.beingRead();
    boolean drained =
        leaving.contains(executor)
            || ((wanted.contains(executor) || reserved.contains(executor))
                && scheduling.hasOtherActive(executor)
                && (read.isEmpty()
                    || holdings.cachedOn(executor).stream()
                        .noneMatch(block -> read.contains(block.rddId()))));
    scheduling.setDrained(executor, drained);
    return drained;
  }
}
