package dev.taillight.analysis.pace;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.WorkItem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One stage and its work items at a moment. */
public final class StageRun {
  /** So many of the latest finished work items say what is normal, however large the stage. */
  private static final int FINISHED_PEERS = 500;

  private final Moment moment;
  private final Stage stage;
  private final List<KeyDistribution> groupings;
  private final List<Pace> running = new ArrayList<>();
  private final Peers peers;
  private final long inputsEnd;
  private final int finished;
  private final int pending;

  StageRun(Moment moment, Stage stage) {
    this.moment = moment;
    this.stage = stage;
    this.inputsEnd =
        stage.parents().stream()
            .flatMap(id -> moment.job().find(Stage.class, id).stream())
            .mapToLong(parent ->
                parent.state() == ExecutionState.RUNNING ? moment.now() : parent.endTime())
            .max()
            .orElse(0);
    this.groupings =
        stage.steps().stream()
            .flatMap(id -> moment.step(id).stream())
            .filter(step -> step.kind().groupsByKey() || step.kind() == Step.Kind.COMBINE)
            .flatMap(step -> KeyDistribution.of(moment.job(), stage, step).stream())
            .toList();
    List<WorkItem> succeeded = new ArrayList<>();
    Set<Integer> begun = new HashSet<>();
    for (WorkItem item : items()) {
      if (item.state() == ExecutionState.RUNNING) {
        running.add(paceOf(item));
        begun.add(item.index());
      } else if (item.state() == ExecutionState.SUCCEEDED) {
        succeeded.add(item);
        begun.add(item.index());
      }
    }
    this.finished = succeeded.size();
    this.pending =
        stage.state() == ExecutionState.RUNNING ? Math.max(0, stage.workItems() - begun.size()) : 0;
    this.peers =
        new Peers(
            Stream.concat(
                    succeeded.stream()
                        .skip(Math.max(0, finished - FINISHED_PEERS))
                        .map(this::paceOf),
                    running.stream())
                .toList(),
            moment.slotsAt(stage.endTime() > 0 ? stage.endTime() : moment.now()));
  }

  public Moment moment() {
    return moment;
  }

  public Stage stage() {
    return stage;
  }

  public Collection<WorkItem> items() {
    return moment.job().workItemsOf(stage.id());
  }

  public List<Pace> running() {
    return running;
  }

  public List<KeyDistribution> groupings() {
    return groupings;
  }

  public Peers peers() {
    return peers;
  }

  /** How many of its work items have succeeded. */
  public int finished() {
    return finished;
  }

  /** How many of its parts wait for a slot. */
  public int pending() {
    return pending;
  }

  public Pace paceOf(WorkItem item) {
    Progress progress =
        moment
            .job()
            .find(Progress.class, item.id())
            .orElseGet(() -> Progress.of(item.id(), 0, 0, ""));
    Optional<Load> load =
        groupings.stream()
            .map(grouping -> grouping.loadOf(item, progress))
            .min(Comparator.comparing(each -> each.elements() == 0 && each.keys().isEmpty()));
    return Pace.of(item, progress, load, moment, inputsEnd);
  }

  /** When a work item ends if it takes this long in all. */
  public double endOf(Pace pace, double expectedMillis) {
    return (double) (pace.isRunning() ? moment.now() : pace.item().endTime())
        + expectedMillis
        - (double) pace.working();
  }

  /** Its forecast, or else as long as its peers take, and no less than it has taken. */
  public double likelyMillis(Pace pace) {
    double expected = peers.expectedMillis(pace);
    double typical = peers.typicalMillis(pace);
    return !Double.isNaN(expected)
        ? expected
        : Math.max((double) pace.working(), Double.isNaN(typical) ? 0 : typical);
  }

  /**
   * When the stage ends, if the given work items take the given times. The parts that have no slot
   * yet take the typical time, in the slots that the stage has now.
   */
  public double endWith(Map<String, Double> millisByItem) {
    double now = (double) moment.now();
    double end = 0;
    double workLeft = 0;
    for (WorkItem item : items()) {
      Double given = millisByItem.get(item.id());
      if (given == null && item.state() != ExecutionState.RUNNING) {
        end = Math.max(end, (double) item.endTime());
      } else {
        Pace pace = paceOf(item);
        double itemEnd = endOf(pace, given == null ? likelyMillis(pace) : given);
        end = Math.max(end, itemEnd);
        workLeft += Math.max(0, itemEnd - now);
      }
    }
    if (pending == 0) {
      return end;
    }
    double typical = peers.typicalMillis();
    double each =
        Double.isNaN(typical) ? running.stream().mapToLong(Pace::working).min().orElse(0) : typical;
    return Math.max(
        end, now + Math.max(each, (workLeft + pending * each) / Math.max(1, running.size())));
  }
}
