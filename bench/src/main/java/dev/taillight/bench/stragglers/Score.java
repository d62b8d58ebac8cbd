package dev.taillight.bench.stragglers;

import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Straggler.Cause;
import dev.taillight.model.job.WorkItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds findings against what really happened. Any flag counts, even one that was withdrawn. */
final class Score {
  private final List<String> lines = new ArrayList<>();
  private final Map<Cause, List<Double>> flagSecondsByCause = new TreeMap<>();
  private final List<Double> flagSeconds = new ArrayList<>();
  private final List<Double> ruleSeconds = new ArrayList<>();
  private int runs;
  private int healthyRuns;
  private int flagged;
  private int stragglers;
  private int found;
  private int rightCause;
  private int rightAtFirst;
  private int replayedAlike;

  /** Adds a run, and describes it in a line. */
  String add(Recording recording) {
    Recording.Replay replay = recording.replay();
    Truth truth = recording.truth();
    Scenario scenario = Scenario.parse(truth.scenario());
    Map<String, Straggler> unmatched = new LinkedHashMap<>(replay.first());
    runs++;
    healthyRuns += scenario.kind().isHealthy() ? 1 : 0;
    flagged += unmatched.size();
    boolean alike =
        essenceOf(replay.job().stragglers()).equals(essenceOf(recording.found().stream()));
    replayedAlike += alike ? 1 : 0;
    StringBuilder line = new StringBuilder(String.format(Locale.ROOT, "%-48s", truth.scenario()));
    truth
        .stragglers()
        .forEach((span, causes) ->
            line.append(
                judge(truth, replay.job(), span, causes, unmatched.remove(span.workItem()))));
    unmatched
        .values()
        .forEach(wrong ->
            line.append(" FALSE ").append(wrong.workItem()).append(" ").append(wrong.cause()));
    if (!scenario.kind().isHealthy() && truth.stragglers().isEmpty()) {
      line.append(" (the fault made no straggler)");
    }
    lines.add(line.append(alike ? "" : " (the live server found otherwise)").toString().strip());
    return lines.getLast();
  }

  /** Counts one true straggler, given the first finding for it, and says how that did. */
  private String judge(
      Truth truth, JobSnapshot job, Truth.Span span, Set<Cause> causes, @Nullable Straggler first) {
    stragglers++;
    Straggler last =
        job.find(Straggler.class, span.workItem()).filter(each -> !each.withdrawn()).orElse(null);
    long start = startOf(job, span);
    double seconds =
        first == null || last == null
            ? Double.POSITIVE_INFINITY
            : (double) (first.detectedTime() - start) / 1000;
    double rule =
        (double) (SpeculationRule.flagTime(truth, span, each -> startOf(job, each)) - start) / 1000;
    if (!Scenario.parse(truth.scenario()).setting().manyWaves()) {
      flagSeconds.add(seconds);
      ruleSeconds.add(rule);
      for (Cause cause : causes) {
        flagSecondsByCause.computeIfAbsent(cause, _ -> new ArrayList<>()).add(seconds);
      }
    }
    if (first == null || last == null) {
      return " MISSED " + span.workItem() + causes;
    }
    found++;
    rightCause += causes.contains(last.cause()) ? 1 : 0;
    rightAtFirst += causes.contains(first.cause()) ? 1 : 0;
    return String.format(
        Locale.ROOT,
        " %s at %.1f s (Spark %.1f s)%s%s",
        last.cause(),
        seconds,
        rule,
        causes.contains(last.cause()) ? "" : " WRONG, is " + causes,
        first.cause() == last.cause() ? "" : " first " + first.cause());
  }

  int runs() {
    return runs;
  }

  double precision() {
    return (double) found / flagged;
  }

  double recall() {
    return (double) found / stragglers;
  }

  double causesRight() {
    return (double) rightCause / found;
  }

  /** Our median time to a flag over Spark's, where healthy work items take 10 s. */
  double flagTimeRatio() {
    return median(flagSeconds) / median(ruleSeconds);
  }

  List<String> lines() {
    return lines;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        """
        %d runs, %d of them healthy; %d stragglers, %d flags; %d runs replay as the live server found.
        Precision %.3f, recall %.3f, cause right %.3f (at the first flag %.3f).
        Median time to a flag, of %d stragglers among work items of 10 s: %.1f s, against %.1f s by Spark's rule: %.2f.
        By cause: %s\
        """,
        runs,
        healthyRuns,
        stragglers,
        flagged,
        replayedAlike,
        precision(),
        recall(),
        causesRight(),
        (double) rightAtFirst / found,
        flagSeconds.size(),
        median(flagSeconds),
        median(ruleSeconds),
        flagTimeRatio(),
        flagSecondsByCause.entrySet().stream()
            .map(each ->
                String.format(
                    Locale.ROOT,
                    "%s %.1f s (%d)",
                    each.getKey(),
                    median(each.getValue()),
                    each.getValue().size()))
            .collect(Collectors.joining(", ")));
  }

  /** A Spark task starts at its launch. Flink's are launched together, and wait for their input. */
  private static long startOf(JobSnapshot job, Truth.Span span) {
    return job.submission().orElseThrow().engine().equals("spark")
        ? job.find(WorkItem.class, span.workItem()).orElseThrow().startTime()
        : span.start();
  }

  private static Set<String> essenceOf(Stream<Straggler> findings) {
    return findings
        .map(each -> each.workItem() + " " + each.cause() + " " + each.detectedTime())
        .collect(Collectors.toSet());
  }

  private static double median(List<Double> values) {
    double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    return sorted.length == 0
        ? Double.NaN
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
