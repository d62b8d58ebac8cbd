package dev.taillight.model.job;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** All that is known of one job: the latest update of each key. Not thread-safe. */
public final class JobSnapshot {
  private final JobRef job;
  private final Map<Class<?>, Map<String, JobUpdate>> latest = new HashMap<>();

  public JobSnapshot(JobRef job) {
    this.job = job;
  }

  public JobRef job() {
    return job;
  }

  /** Takes an update in, and says whether that changed anything. */
  public boolean apply(JobUpdate update) {
    Map<String, JobUpdate> ofKind =
        latest.computeIfAbsent(update.getClass(), kind -> new LinkedHashMap<>());
    return !update.equals(ofKind.put(update.key(), update));
  }

  /** The updates of one kind, in the order that their keys first appeared. */
  public <T extends JobUpdate> Stream<T> all(Class<T> kind) {
    return latest.getOrDefault(kind, Map.of()).values().stream().map(kind::cast);
  }

  public <T extends JobUpdate> Optional<T> find(Class<T> kind, String key) {
    return Optional.ofNullable(latest.getOrDefault(kind, Map.of()).get(key)).map(kind::cast);
  }

  /** Empty while only workers have reported. */
  public Optional<Submission> submission() {
    return find(Submission.class, "");
  }

  public Optional<JobStatus> status() {
    return find(JobStatus.class, "");
  }
}
