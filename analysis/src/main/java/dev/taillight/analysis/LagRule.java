package dev.taillight.analysis;

import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.WorkItem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Finds work items far behind their peers. Once half of a stage's other work items have finished,
 * one lags if its working time is at least {@code max(factor * median, median + floor)}, and it
 * outlasts the start of the stage's last part by {@code floor}: until then the slots were full, and
 * it held nothing up.
 */
record LagRule(int factor, Duration floor) {
  static final LagRule DEFAULT = new LagRule(2, Duration.ofSeconds(5));

  List<Lag> find(StageSnapshot stage) {
    long[] finished =
        stage.succeeded().stream().mapToLong(item -> item.elapsed(stage.now())).sorted().toArray();
    boolean comparable = finished.length > 0 && finished.length >= stage.stage().workItems() / 2;
    long median = comparable ? finished[(finished.length - 1) / 2] : 0;
    long limit = Math.max(factor * median, median + floor.toMillis());
    OptionalLong fullyStarted = stage.fullyStartedTime();

    List<Lag> lags = new ArrayList<>();
    for (WorkItem item : stage.items()) {
      Optional<Straggler> earlier = stage.earlierFinding(item);
      if (earlier.isPresent()) {
        lags.add(new Lag(item, earlier.get().peerMillis()));
      } else if (comparable
          && fullyStarted.isPresent()
          && stage.workingMillis(item) >= limit
          && item.startTime() + item.elapsed(stage.now()) - fullyStarted.getAsLong()
              >= floor.toMillis()) {
        lags.add(new Lag(item, median));
      }
    }
    return lags;
  }
}
