package dev.taillight.server.job;

import dev.taillight.model.job.JobRef;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.job.JobStore;
import dev.taillight.store.job.JobSummary;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lends out jobs one thread at a time. Active jobs stay in memory, as do the few others that were
 * used last; the rest are read from the store when asked for.
 */
public final class Jobs {
  static final int ENDED_IN_MEMORY = 8;

  private final JobStore store;
  private final Object[] locks = Stream.generate(Object::new).limit(64).toArray();
  private final Map<String, TrackedJob> active = new HashMap<>();
  private final Map<String, TrackedJob> endedByLastUse = new LinkedHashMap<>();

  /** Works on a job. Nothing that it returns may be a live view of the job. */
  public interface Use<T> {
    T on(TrackedJob job) throws IOException;
  }

  interface Change {
    void to(TrackedJob job) throws IOException;
  }

  public Jobs(JobStore store) {
    this.store = store;
  }

  public static ApiException noSuchJob(String id) {
    return ApiException.notFound("There is no job with the id '%s'.".formatted(id));
  }

  /** Runs a use that leaves the job as it is. */
  public <T> T read(String id, Use<T> use) throws IOException {
    synchronized (lockOf(id)) {
      TrackedJob job = take(id).orElseThrow(() -> noSuchJob(id));
      keep(job);
      return use.on(job);
    }
  }

  /**
   * Runs a change, which must also save it. If it fails, the job is not kept: memory would be ahead
   * of the disk, and a retry would find nothing left to save.
   */
  void change(JobRef ref, long timeIfNew, Change change) throws IOException {
    synchronized (lockOf(ref.id())) {
      TrackedJob job = take(ref.id()).orElseGet(() -> new TrackedJob(ref, timeIfNew));
      change.to(job);
      keep(job);
    }
  }

  synchronized int inMemory() {
    return active.size() + endedByLastUse.size();
  }

  private Object lockOf(String id) {
    return locks[Math.floorMod(id.hashCode(), locks.length)];
  }

  private Optional<TrackedJob> take(String id) throws IOException {
    synchronized (this) {
      TrackedJob job = active.containsKey(id) ? active.remove(id) : endedByLastUse.remove(id);
      if (job != null) {
        return Optional.of(job);
      }
    }
    JobSummary stored = store.summary(id).orElse(null);
    return stored == null
        ? Optional.empty()
        : Optional.of(new TrackedJob(stored, store.snapshot(stored.job())));
  }

  private synchronized void keep(TrackedJob job) {
    JobSummary summary = job.summary();
    (summary.state().isActive() ? active : endedByLastUse).put(summary.job().id(), job);
    if (endedByLastUse.size() > ENDED_IN_MEMORY) {
      endedByLastUse.remove(endedByLastUse.keySet().iterator().next());
    }
  }
}
