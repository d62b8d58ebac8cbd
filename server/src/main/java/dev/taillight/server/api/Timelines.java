package dev.taillight.server.api;

import dev.taillight.analysis.pace.KeyDistribution;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Usage;
import dev.taillight.model.job.WorkItem;
import dev.taillight.server.job.StageWork;
import dev.taillight.server.job.TrackedJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the console draws of a job over time, and of a stage's keys. docs/api.md describes each
 * field.
 */
final class Timelines {
  private static final int MOST_POINTS = 60;
  private static final int MOST_KEYS = 10;

  /**
   * The work items as columns, since a stage may have very many. Times count from the stage's
   * start.
   */
  record Attempts(
      List<String> id,
      List<Integer> index,
      List<Integer> attempt,
      List<ExecutionState> state,
      List<Long> start,
      List<Long> end,
      List<Long> elements,
      List<Integer> cpuPercent) {
    Attempts() {
      this(
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>());
    }
  }

  record KeyView(String hash, String value, long count, double share) {}

  record KeysView(String step, long total, List<KeyView> heaviest) {}

  record StageTimeline(
      Map<String, Attempts> workers, Map<String, Long> stepMillis, List<KeysView> keys) {}

  private Timelines() {}

  static StageTimeline of(TrackedJob job, StageWork work) {
    Map<String, Attempts> workers = new TreeMap<>();
    long origin = work.stage().startTime();
    for (WorkItem item : work.items()) {
      Attempts its = workers.computeIfAbsent(item.worker(), _ -> new Attempts());
      Usage usage = work.progressOf(item).map(Progress::usage).orElse(Usage.NONE);
      its.id().add(item.id());
      its.index().add(item.index());
      its.attempt().add(item.attempt());
      its.state().add(item.state());
      its.start().add(item.startTime() - origin);
      its.end().add(work.lastSeen(item) - origin);
      its.elements().add(work.elementsOf(item));
      its.cpuPercent()
          .add(
              usage.millis() == 0
                  ? -1
                  : (int) Math.min(100, 100 * usage.cpuMillis() / usage.millis()));
    }
    Map<String, Long> millis = new TreeMap<>();
    work.counted()
        .forEach(item ->
            work.progressOf(item)
                .ifPresent(progress ->
                    progress
                        .steps()
                        .forEach((step, spent) -> millis.merge(step, spent.millis(), Long::sum))));
    List<KeysView> keys =
        new Moment(job.snapshot(), work.now(), Map.of())
            .stage(work.stage().id()).stream()
                .flatMap(run -> run.groupings().stream())
                .map(Timelines::keysOf)
                .toList();
    return new StageTimeline(workers, millis, keys);
  }

  /**
   * When each further sixtieth of a stage's parts had succeeded, as pairs of a time and a share.
   */
  static List<List<Number>> progressOf(StageWork work) {
    return work.milestones(MOST_POINTS).stream()
        .map(reached -> List.<Number>of(reached.time(), reached.share()))
        .toList();
  }

  private static KeysView keysOf(KeyDistribution grouping) {
    return new KeysView(
        grouping.step().id(),
        grouping.total(),
        grouping
            .heaviest()
            .limit(MOST_KEYS)
            .map(key -> new KeyView(key.hash(), key.value(), key.count(), grouping.shareOf(key)))
            .toList());
  }
}
