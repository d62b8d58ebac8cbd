package dev.taillight.server.job;

import dev.taillight.model.job.Progress;
import dev.taillight.model.job.WorkItem;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The time in each step and the elements that it took, over some work items. */
public final class StepTotals {
  private final Map<String, Total> byStep = new TreeMap<>();

  public record Total(long millis, long elements, long updateTime) {}

  public static StepTotals of(List<StageWork> stages) {
    StepTotals totals = new StepTotals();
    stages.forEach(stage -> totals.add(stage, stage.counted(), stage.updateTime()));
    return totals;
  }

  public Map<String, Total> byStep() {
    return byStep;
  }

  public StepTotals add(StageWork stage, Collection<WorkItem> items, long time) {
    Map<String, Progress.StepWork> sums = new HashMap<>();
    for (WorkItem item : items) {
      stage
          .progressOf(item)
          .map(Progress::steps)
          .orElse(Map.of())
          .forEach((step, work) ->
              sums.merge(
                  step,
                  work,
                  (sum, more) ->
                      new Progress.StepWork(
                          sum.millis() + more.millis(), sum.elements() + more.elements())));
    }
    sums.forEach((step, sum) -> {
      Total before = byStep.getOrDefault(step, new Total(0, 0, 0));
      byStep.put(
          step,
          new Total(
              before.millis() + sum.millis(),
              elementsOf(stage, step, before.elements(), sum.elements()),
              Math.max(before.updateTime(), time)));
    });
    return this;
  }

  private static long elementsOf(StageWork stage, String step, long before, long inStage) {
    return switch (stage.kindOf(step)) {
      // Flink runs a grouping's sides in several stages, and groupings of one input share a probe.
      case GROUP_BY_KEY, STATEFUL_PAR_DO, COMBINE ->
          Math.max(before, stage.stage().steps().contains(step) ? inStage : 0);
      // It has parts on both sides of its shuffle. Those behind it take groups, some of them empty.
      case RESHUFFLE -> before == 0 || inStage == 0 ? before + inStage : Math.min(before, inStage);
      // Python's Create takes an impulse in one stage, and its elements in the next.
      case READ -> Math.max(before, inStage);
      default -> before + inStage;
    };
  }
}
