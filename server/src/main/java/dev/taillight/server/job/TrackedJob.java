package dev.taillight.server.job;

import dev.taillight.analysis.straggler.Detector;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkerHealth;
import dev.taillight.model.wire.Report;
import dev.taillight.store.job.JobSummary;
import dev.taillight.store.job.SenderMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One job in memory. It is used only under its lock in {@link Jobs}. */
public final class TrackedJob {
  /** What may wait is still saved this often, since a worker that dies never supersedes it. */
  private static final long FULL_SAVE_MILLIS = 10_000;

  private final JobSnapshot snapshot;
  private final long firstSeen;
  private final Detector detector = new Detector();
  private final Map<String, SenderMark> senders = new HashMap<>();

  /** What each sender has changed since its changes were last queued. */
  private final Map<String, Set<UpdateKey>> unqueued = new HashMap<>();

  private final SaveQueue saves = new SaveQueue();
  private @Nullable JobState queuedState;
  private long lastFullSave;
  private long clock;
  private boolean silent;

  /** A job that is new, at its first sender's time. */
  TrackedJob(JobRef job, long time) {
    snapshot = new JobSnapshot(job);
    firstSeen = time;
    clock = time;
    lastFullSave = time;
  }

  TrackedJob(JobSummary stored, JobSnapshot snapshot, List<SenderMark> marks) {
    this.snapshot = snapshot;
    firstSeen = stored.createTime();
    clock = stored.clock();
    lastFullSave = clock;
    silent = stored.state() == JobState.UNKNOWN;
    queuedState = stored.state();
    marks.forEach(mark -> senders.put(mark.sender(), mark));
  }

  public JobSnapshot snapshot() {
    return snapshot;
  }

  public JobSummary summary() {
    Optional<Submission> submission = snapshot.submission();
    long createTime = submission.map(Submission::time).orElse(firstSeen);
    JobStatus status = snapshot.status().orElse(new JobStatus(JobState.PENDING, createTime, ""));
    boolean lost = silent && status.state().isActive();
    return new JobSummary(
        snapshot.job(),
        submission.map(Submission::engine).orElse(""),
        submission.map(Submission::streaming).orElse(false),
        lost ? JobState.UNKNOWN : status.state(),
        createTime,
        lost ? clock : status.time(),
        clock,
        (int) snapshot.stragglers().count());
  }

  /** The driver's time at its latest report. */
  public long clock() {
    return clock;
  }

  Detector detector() {
    return detector;
  }

  SaveQueue saves() {
    return saves;
  }

  boolean endedByDriver() {
    return snapshot.status().filter(status -> !status.state().isActive()).isPresent();
  }

  void heardFromDriver(long time) {
    clock = time;
    silent = false;
  }

  void fellSilent() {
    silent = true;
  }

  /** Whether this report, or a later one from its sender, has been taken in. */
  boolean hasTaken(Report report) {
    SenderMark mark = senders.get(report.sender());
    return mark != null && mark.sequence() >= report.sequence();
  }

  /** Applies updates that a sender's report holds, or has brought about. */
  void apply(String sender, List<? extends JobUpdate> updates) {
    for (JobUpdate update : updates) {
      if (snapshot.apply(update)) {
        unqueued.computeIfAbsent(sender, _ -> new LinkedHashSet<>()).add(UpdateKey.of(update));
      }
    }
  }

  /**
   * Ends the taking of a report, and says whether its answer must wait for the disk. A report that
   * must brings along its sender's earlier ones, so a saved mark never runs ahead of its updates.
   */
  boolean took(Report report) {
    senders.put(report.sender(), SenderMark.of(report));
    JobState state = summary().state();
    if (state != queuedState
        || (report.fromDriver()
            && !unqueued.isEmpty()
            && Math.abs(clock - lastFullSave) >= FULL_SAVE_MILLIS)) {
      queueAll(List.of(report.sender()));
    } else if (state.isActive() && mayWait(report)) {
      return false;
    } else if (report.last() || unqueued.containsKey(report.sender())) {
      queue(Set.of(report.sender()));
    }
    return true;
  }

  /** Queues all that is not on disk yet. */
  void queueAll() {
    queueAll(List.of());
  }

  /** Whether the disk has all that is in memory. */
  boolean isSaved() {
    return unqueued.isEmpty() && saves.isEmpty();
  }

  private void queueAll(List<String> moreSenders) {
    Set<String> all = new HashSet<>(unqueued.keySet());
    all.addAll(moreSenders);
    queue(all);
    lastFullSave = clock;
  }

  private boolean mayWait(Report report) {
    return !report.fromDriver()
        && !report.last()
        && report.updates().stream().allMatch(this::isSupersededSoon);
  }

  private boolean isSupersededSoon(JobUpdate update) {
    return switch (update) {
      case KeyCounts counts ->
          snapshot.find(Progress.class, counts.workItem()).filter(Progress::ended).isEmpty();
      case Progress progress -> !progress.ended();
      case WorkerHealth _ -> true;
      default -> false;
    };
  }

  private void queue(Set<String> names) {
    List<JobUpdate> changes = new ArrayList<>();
    for (String name : names) {
      // The snapshot's value, since another sender may have replaced this one's.
      for (UpdateKey changed :
          Objects.requireNonNullElse(unqueued.remove(name), Set.<UpdateKey>of())) {
        changes.add(snapshot.find(changed.kind(), changed.key()).orElseThrow());
      }
    }
    JobSummary summary = summary();
    saves.add(summary, names.stream().map(senders::get).filter(Objects::nonNull).toList(), changes);
    queuedState = summary.state();
  }
}
