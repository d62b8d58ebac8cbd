package dev.taillight.analysis.straggler;

import dev.taillight.analysis.CriticalPath;
import dev.taillight.analysis.cause.Diagnosis;
import dev.taillight.analysis.cause.Figures;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.analysis.remedy.Ledger;
import dev.taillight.analysis.remedy.Relief;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Sdk;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkItem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Names a batch job's stragglers and their causes. It reads no clock and keeps no state. */
public final class Stragglers {
  /** A work item that ends less than this after the rest of its stage has held nothing up. */
  private static final double HOLD_UP_MILLIS = 3000;

  private Stragglers() {}

  /**
   * The findings for some of a job's stages. One that the snapshot already holds keeps its
   * detection time, and stays once its work item has ended, or else is given as withdrawn.
   */
  public static List<Straggler> find(Moment moment, Collection<String> stages, Ledger remedies) {
    if (stages.isEmpty()
        || moment.job().submission().filter(Stragglers::hasComparableWorkItems).isEmpty()) {
      return List.of();
    }
    CriticalPath path = new CriticalPath(moment.job(), moment.now());
    return stages.stream()
        .flatMap(id -> moment.stage(id).stream())
        .flatMap(run -> find(run, path, remedies).stream())
        .toList();
  }

  // The Direct runner's work items are threads that share bundles, so none can fall behind.
  private static boolean hasComparableWorkItems(Submission submission) {
    return !submission.streaming() && !submission.engine().equals("direct");
  }

  private static List<Straggler> find(StageRun run, CriticalPath path, Ledger remedies) {
    List<Straggler> found = new ArrayList<>();
    List<Lag> lags = new ArrayList<>();
    // Spares a large stage a look at each of its finished work items.
    double typical = run.peers().typicalMillis();
    double shortest = typical > LagRule.FLOOR_MILLIS ? typical : LagRule.FLOOR_MILLIS;
    for (WorkItem item : run.items()) {
      Optional<Straggler> earlier = earlier(run, item);
      if (Relief.wasMoved(remedies, item)) {
        earlier.map(Straggler::withdraw).ifPresent(found::add);
      } else if (earlier.isPresent()
          || item.state() == ExecutionState.RUNNING
          || (double) item.elapsed(0) >= shortest) {
        LagRule.judge(run, run.paceOf(item), earlier.isPresent())
            .ifPresentOrElse(
                lags::add, () -> earlier.map(Straggler::withdraw).ifPresent(found::add));
      }
    }
    if (lags.isEmpty()) {
      return found;
    }
    double idealEnd =
        run.endWith(
            lags.stream()
                .collect(Collectors.toMap(lag -> lag.pace().item().id(), Lag::idealMillis)));
    for (Lag lag : lags) {
      WorkItem item = lag.pace().item();
      Optional<Straggler> earlier = earlier(run, item);
      double delay = Math.max(0, run.endOf(lag.pace(), lag.expectedMillis()) - idealEnd);
      if (delay >= HOLD_UP_MILLIS
          || (earlier.isPresent() && item.state() != ExecutionState.SUCCEEDED)) {
        found.add(
            describe(run, lag, path.costOf(run.stage(), Math.round(delay)), earlier, remedies));
      } else {
        earlier.map(Straggler::withdraw).ifPresent(found::add);
      }
    }
    return found;
  }

  private static Optional<Straggler> earlier(StageRun run, WorkItem item) {
    return run.moment()
        .job()
        .find(Straggler.class, item.id())
        .filter(straggler -> !straggler.withdrawn());
  }

  private static Straggler describe(
      StageRun run, Lag lag, long cost, Optional<Straggler> earlier, Ledger remedies) {
    Pace pace = lag.pace();
    WorkItem item = pace.item();
    List<Diagnosis> causes = Diagnosis.of(run, pace);
    Diagnosis main = causes.getFirst();
    Map<String, Double> figures = new HashMap<>();
    causes.forEach(cause -> cause.figures().forEach(figures::putIfAbsent));
    return new Straggler(
        item.id(),
        item.stage(),
        item.worker(),
        main.step(),
        main.cause(),
        causes.stream().skip(1).map(Diagnosis::cause).toList(),
        earlier.map(Straggler::detectedTime).orElse(run.moment().now()),
        pace.isRunning(),
        pace.working(),
        Math.round(lag.expectedMillis()),
        Math.round(lag.peerMillis()),
        cost,
        causes.stream().map(Diagnosis::hotKey).filter(Objects::nonNull).findFirst().orElse(null),
        figures,
        paceOf(run, lag)
            + causes.stream().map(cause -> " " + cause.evidence()).collect(Collectors.joining()),
        Sdk.of(run.moment().job())
            .spell(
                causes.stream().map(Diagnosis::advice).collect(Collectors.joining(" "))
                    + Relief.adviceFor(
                        remedies, item, lag.expectedMillis() - 2 * lag.peerMillis())),
        stackOf(causes, earlier),
        false);
  }

  /** A work item's last progress has no stack, so the finding keeps the one that it had. */
  private static String stackOf(List<Diagnosis> causes, Optional<Straggler> earlier) {
    return causes.stream()
        .filter(cause -> cause.cause() == Straggler.Cause.STUCK_ELEMENT)
        .findFirst()
        .map(stuck ->
            stuck.stack().isEmpty() ? earlier.map(Straggler::stack).orElse("") : stuck.stack())
        .orElse("");
  }

  private static String paceOf(StageRun run, Lag lag) {
    Pace pace = lag.pace();
    String own =
        "Work item %s %s %s"
            .formatted(
                pace.item().id(),
                pace.isRunning() ? "has run for" : "ran for",
                Figures.seconds((double) pace.working()));
    if (lag.expectedMillis() >= (double) pace.working() + 1000) {
      own += " and is forecast to take " + Figures.seconds(lag.expectedMillis());
    }
    long excused = pace.item().elapsed(run.moment().now()) - pace.working();
    if (excused >= 2000) {
      own +=
          " (besides %s of starting up or waiting for other stages)"
              .formatted(Figures.seconds((double) excused));
    }
    if (run.stage().workItems() == 1) {
      return own + ", and is its stage's only one.";
    }
    boolean known = !Double.isNaN(run.peers().typicalMillis(pace));
    return own
        + "; its peers %s %s at the median."
            .formatted(known ? "take" : "have run for", Figures.seconds(lag.peerMillis()));
  }
}
