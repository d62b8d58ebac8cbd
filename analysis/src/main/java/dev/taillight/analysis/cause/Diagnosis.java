package dev.taillight.analysis.cause;

import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Straggler.HotKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a work item lags: the part of a {@link Straggler} that depends on its cause.
 *
 * @param factor how many times longer this cause makes the work item
 */
public record Diagnosis(
    Straggler.Cause cause,
    double factor,
    String step,
    @Nullable HotKey hotKey,
    Map<String, Double> figures,
    String evidence,
    String advice,
    String stack) {
  /** A smaller factor is within what healthy work items differ by. */
  static final double TELLING = 1.7;

  public Diagnosis {
    // JSON has no way to write the others.
    figures =
        figures.entrySet().stream()
            .filter(figure -> Double.isFinite(figure.getValue()))
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey, figure -> Math.rint(figure.getValue() * 1000) / 1000));
  }

  Diagnosis(
      Straggler.Cause cause,
      double factor,
      String step,
      Map<String, Double> figures,
      String evidence,
      String advice) {
    this(cause, factor, step, null, figures, evidence, advice, "");
  }

  /**
   * The causes that the evidence bears out, the weightiest first; else only {@code UNDETERMINED}.
   */
  public static List<Diagnosis> of(StageRun run, Pace pace) {
    // A hot key is what makes its work item's input large, and its calls long.
    Optional<Diagnosis> hotKey = HotKeyCause.diagnose(run, pace);
    Optional<Diagnosis> stuck =
        StuckElementCause.diagnose(run, pace).filter(_ -> !HotKeyCause.explainsStall(hotKey, pace));
    List<Diagnosis> found =
        Stream.of(
                hotKey
                    .or(() -> UnevenInputCause.diagnose(run, pace))
                    .or(() ->
                        stuck.isEmpty() ? HotKeyCause.diagnoseCostly(run, pace) : Optional.empty()),
                stuck,
                SlowWorkerCause.diagnose(run, pace))
            .flatMap(Optional::stream)
            .sorted(Comparator.comparingDouble(Diagnosis::weightOf).reversed())
            .toList();
    return found.isEmpty() ? List.of(UndeterminedCause.diagnose(run, pace)) : found;
  }

  // Being the only work item with input explains nothing of a call that hangs.
  private static double weightOf(Diagnosis diagnosis) {
    return diagnosis.cause() == Straggler.Cause.UNEVEN_INPUT
            && Double.isInfinite(diagnosis.factor())
        ? 0
        : diagnosis.factor();
  }
}
