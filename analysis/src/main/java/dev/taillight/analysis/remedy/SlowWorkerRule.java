package dev.taillight.analysis.remedy;

import dev.taillight.analysis.cause.Diagnosis;
import dev.taillight.analysis.cause.Figures;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.analysis.straggler.LagRule;
import dev.taillight.analysis.straggler.Prospect;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Remedy.Action;
import dev.taillight.model.job.Remedy.State;
import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.job.RemedyPolicy.SlowWorkers;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import java.util.Comparator;
import java.util.Optional;

/**
 * Decides what becomes of a slow worker. It is drained, and replaced once it is idle. One that
 * cannot be replaced, and is f times as slow, is kept at work while the others have more than f
 * waves of work ahead of them, since it then finishes before they do.
 */
final class SlowWorkerRule {
  private static final long QUOTA_MILLIS = 600_000;

  /** A worker that stays drained is tried again after this long, or five of its slow work items. */
  private static final long PROBATION_MILLIS = 600_000;

  /** Starting a work item again is not worth a smaller gain. */
  private static final double REDO_GAIN_MILLIS = 2000;

  /** A replacement's start is slow if it takes this much longer than the job's own start did. */
  private static final long SLOW_START_MILLIS = 5000;

  private final Moment moment;
  private final RemedyPolicy policy;
  private final Ledger ledger;
  private final Fleet fleet;

  SlowWorkerRule(Fleet fleet, RemedyPolicy policy) {
    this.moment = fleet.moment();
    this.policy = policy;
    this.ledger = fleet.ledger();
    this.fleet = fleet;
  }

  /** Takes a running work item that lags, and the diagnosis that blames its worker. */
  void found(StageRun run, Prospect prospect, Diagnosis diagnosis) {
    WorkItem item = prospect.pace().item();
    if (ledger.drainOf(item.worker()).isEmpty()) {
      moment
          .job()
          .find(Worker.class, item.worker())
          .ifPresent(worker ->
              drain(drainFor(worker), worker, item.id(), diagnosis.factor(), diagnosis.evidence()));
    }
    if (policy.slowWorkers() == SlowWorkers.RESTART
        && ledger.drainOf(item.worker()).isPresent()
        && ledger.of(item, Action.REDO).isEmpty()
        && !Backups.hasTwin(run, item)) {
      double fresh = fleet.millisToSlotBesides(item.worker()) + Fleet.freshMillis(run, prospect);
      if (prospect.leftMillis() >= fresh + REDO_GAIN_MILLIS) {
        ledger.add(Orders.repeat(Action.REDO, moment, prospect, prospect.leftMillis(), fresh));
      }
    }
  }

  /** A worker that is as slow as the one it replaced shows that the host is to blame. */
  private Action drainFor(Worker worker) {
    return predecessorOf(worker).isPresent() && hasHostBesides(worker)
        ? Action.AVOID_HOST
        : Action.DRAIN;
  }

  /** Moves on with the workers that were found slow earlier. */
  void followUp() {
    for (Worker worker : fleet.live()) {
      if (ledger.drainOf(worker.name()).isEmpty()) {
        drainIfSlowToStart(worker);
      }
      ledger.drainOf(worker.name()).ifPresent(drain -> followUp(worker, drain));
    }
    ledger
        .all()
        .filter(remedy ->
            remedy.action() == Action.AVOID_HOST
                && remedy.state() == State.DONE
                && !remedy.workItem().isEmpty()
                && moment.now() - remedy.time() < PROBATION_MILLIS)
        .toList()
        .forEach(this::avoidNeighbours);
  }

  /**
   * A new process on a slow host would take long to begin its first work item, and longer to tell
   * how that goes. The time that it took to start tells it sooner.
   */
  private void drainIfSlowToStart(Worker worker) {
    Optional<Worker> before = predecessorOf(worker).filter(each -> each.endTime() > 0);
    Optional<Submission> submission = moment.job().submission();
    if (before.isEmpty()
        || submission.isEmpty()
        || hasBegunWork(worker)
        || !hasHostBesides(worker)
        || ledger.last(worker.name(), remedy -> remedy.action() == Action.RESTORE).isPresent()) {
      return;
    }
    double took = (double) (worker.startTime() - before.get().endTime());
    double usual = (double) Math.max(1, before.get().startTime() - submission.get().time());
    if (took >= usual + SLOW_START_MILLIS) {
      drain(
          Action.AVOID_HOST,
          worker,
          "",
          took / usual,
          "It took %s to start on the host of slow worker %s, which had taken %s."
              .formatted(Figures.seconds(took), before.get().name(), Figures.seconds(usual)));
    }
  }

  private boolean hasBegunWork(Worker worker) {
    return moment.job().workItemsOn(worker.name()).stream()
        .anyMatch(item ->
            item.state() == ExecutionState.SUCCEEDED
                || moment.job().find(Progress.class, item.id()).isPresent());
  }

  /** Takes back what a worker on a slow host was given before its drain reached the engine. */
  private void redoUnbegun(Worker worker) {
    for (WorkItem item : moment.job().workItemsOn(worker.name())) {
      if (item.state() == ExecutionState.RUNNING && ledger.of(item, Action.REDO).isEmpty()) {
        ledger.add(
            Orders.of(Action.REDO, moment, worker.name(), item.id(), 0, "It had not begun."));
      }
    }
  }

  private void drain(
      Action action, Worker worker, String workItem, double slowness, String evidence) {
    Remedy order = Orders.of(action, moment, worker.name(), workItem, slowness, evidence);
    Optional<Remedy> refused =
        ledger.last(
            worker.name(),
            earlier ->
                earlier.action().drains()
                    && !earlier.stands()
                    && moment.now() - earlier.time() < QUOTA_MILLIS);
    Optional<String> obstacle = obstacleTo(order);
    if (obstacle.isPresent()) {
      // Once is enough to say why.
      if (refused.isEmpty()) {
        ledger.add(order.withheld(obstacle.get()));
      }
    } else if (refused.filter(earlier -> earlier.state() == State.REFUSED).isEmpty()) {
      ledger.add(order);
    }
  }

  private Optional<String> obstacleTo(Remedy drain) {
    String worker = drain.worker();
    if (policy.slowWorkers() == SlowWorkers.OFF) {
      return Optional.of("--slowWorkerPolicy is OFF.");
    }
    if (fleet.slotsBesides(worker) == 0) {
      return Optional.of("No other worker could take its work.");
    }
    if (!mayBeReplaced(drain) && fleet.wavesWithout(worker) >= drain.slowness() + 1) {
      return Optional.of(
          "It cannot be replaced, and so much work waits that it still helps. It will be spared the"
              + " stage's last work items.");
    }
    long others =
        ledger
            .all()
            .filter(remedy ->
                remedy.action().drains()
                    && remedy.stands()
                    && !remedy.workItem().isEmpty()
                    && !remedy.worker().equals(worker)
                    && moment.now() - remedy.time() < QUOTA_MILLIS)
            .map(Remedy::worker)
            .distinct()
            .count();
    return others >= policy.quota()
        ? Optional.of(
            "The job has used its remedies for these 10 minutes. Raise --slowWorkerQuota to allow"
                + " more.")
        : Optional.empty();
  }

  private void followUp(Worker worker, Remedy drain) {
    String name = worker.name();
    if (drain.action() == Action.AVOID_HOST
        && policy.slowWorkers() == SlowWorkers.RESTART
        && !hasBegunWork(worker)) {
      redoUnbegun(worker);
    }
    Optional<Remedy> replacement = ledger.last(name, remedy -> remedy.action() == Action.REPLACE);
    if (drain.state() != State.DONE
        || replacement.filter(Remedy::stands).isPresent()
        || ledger
            .last(name, remedy -> remedy.action() == Action.RESTORE && remedy.time() > drain.time())
            .isPresent()
        || !fleet.isIdle(name)) {
      return;
    }
    Optional<WorkItem> witness = moment.job().find(WorkItem.class, drain.workItem());
    if (witness.filter(this::caughtUp).isPresent()) {
      restore(name, "It has caught up.");
    } else if (mayBeReplaced(drain)) {
      ledger.add(Orders.of(Action.REPLACE, moment, name, "", 0, ""));
    } else if (fleet.wavesWithout(name) >= 2 * drain.slowness()) {
      restore(name, "So much work waits that even a slow worker helps.");
    } else if (moment.now() - drain.time()
        >= Math.max(PROBATION_MILLIS, 5 * witness.map(item -> item.elapsed(0)).orElse(0L))) {
      restore(name, "What slowed it may have passed.");
    }
  }

  private void restore(String worker, String reason) {
    ledger.add(Orders.of(Action.RESTORE, moment, worker, "", 0, reason));
  }

  private boolean caughtUp(WorkItem item) {
    return item.state() == ExecutionState.SUCCEEDED
        && moment
            .stage(item.stage())
            .filter(run -> {
              Prospect prospect = Prospect.of(run, run.paceOf(item));
              return prospect.known() && !LagRule.lags(run, prospect);
            })
            .isPresent();
  }

  private void avoidNeighbours(Remedy mark) {
    String host = hostOf(mark.worker());
    for (Worker worker : fleet.live()) {
      String name = worker.name();
      if (worker.host().equals(host)
          && ledger.drainOf(name).isEmpty()
          && ledger.last(name, remedy -> remedy.time() >= mark.time()).isEmpty()
          && fleet.wavesWithout(name) < mark.slowness() + 1) {
        ledger.add(
            Orders.of(
                Action.AVOID_HOST,
                moment,
                name,
                "",
                mark.slowness(),
                "It is on the slow host " + host + "."));
      }
    }
  }

  private boolean mayBeReplaced(Remedy drain) {
    return drain.action() == Action.DRAIN
        && ledger.last(drain.worker(), remedy -> remedy.action() == Action.REPLACE).isEmpty();
  }

  private boolean hasHostBesides(Worker worker) {
    return fleet.live().stream()
        .anyMatch(
            other -> !other.host().equals(worker.host()) && ledger.drainOf(other.name()).isEmpty());
  }

  /** The slow worker whose place it took on its host. */
  private Optional<Worker> predecessorOf(Worker worker) {
    return ledger
        .all()
        .filter(remedy ->
            remedy.action() == Action.REPLACE
                && remedy.state() == State.DONE
                && remedy.time() < worker.startTime())
        .flatMap(remedy -> moment.job().find(Worker.class, remedy.worker()).stream())
        .filter(replaced -> replaced.host().equals(worker.host()))
        .max(Comparator.comparingLong(Worker::startTime));
  }

  private String hostOf(String worker) {
    return moment.job().find(Worker.class, worker).map(Worker::host).orElse("");
  }
}
