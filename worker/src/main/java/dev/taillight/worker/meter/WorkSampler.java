package dev.taillight.worker.meter;

import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Usage;
import dev.taillight.worker.health.ThreadVitals;
import dev.taillight.worker.meter.key.KeyTimes;
import dev.taillight.worker.meter.key.KeyTraffic;
import dev.taillight.worker.step.StepFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Books one work item's time, twenty times a second, to whatever it is doing. Beam's mark says that
 * for free in most steps. A stack stops the whole JVM for a moment, so it is taken only when there
 * is no mark or no progress, and each unmarked sample goes where the last look pointed.
 */
final class WorkSampler {
  private static final long LOOK_MILLIS = 1000;

  /** A call that has just begun to last is looked at more often, to see whether it outputs. */
  private static final long CLOSE_LOOK_MILLIS = 250;

  /** More work items than this share the looks that so many would get. */
  private static final int CROWD = 8;

  private static final long CLOSE_WATCH_MILLIS = 3000;
  private static final long ASK_MILLIS = 200;

  private final WorkMeter meter;
  private final StepFinder steps;
  private final Thread thread = Thread.currentThread();
  private final ThreadVitals vitals = new ThreadVitals();
  private final StallWatch stalls = new StallWatch(thread);
  private final KeyTimes keyTimes = new KeyTimes();
  private final Map<String, Long> millisByStep = new HashMap<>();

  private long runMillis;
  private long activeMillis;
  private long setupMillis;
  private long waitMillis;
  private boolean waiting;
  private boolean begun;
  private long lastMoves;
  private @Nullable String lastMark;
  private long lastLook;
  private long lastAsk;
  private @Nullable String stepWhenBlocked;
  private @Nullable String stepWhenRunning;
  private @Nullable Usage origin;

  /** Must be made on the work item's thread. */
  WorkSampler(WorkMeter meter, StepFinder steps) {
    this.meter = meter;
    this.steps = steps;
    meter.atEnd(vitals::freeze);
  }

  WorkMeter meter() {
    return meter;
  }

  ThreadVitals vitals() {
    return vitals;
  }

  /** Takes how many work items this JVM runs, since each look at a stack stops them all. */
  void sample(long millis, int workItems, Supplier<Usage> process) {
    Gauges gauges = meter.gauges();
    KeyTraffic<?> grouping = grouping();
    long elements = elements();
    boolean active = elements > 0 || grouping != null;
    if (origin == null || (active && !begun)) {
      begun = active;
      origin = usage(process);
    }
    runMillis += millis;
    if (runMillis - lastAsk >= ASK_MILLIS) {
      lastAsk = runMillis;
      meter.source().ask();
    }

    Deputy deputy = meter.deputy();
    String mark = deputy == null ? meter.mark().get() : deputy.step();
    long moves = (deputy == null ? gauges.moves() : deputy.moves()) + elements;
    boolean backedUp = gauges.isBackedUp() || meter.isAwaiting();
    boolean moved = moves != lastMoves || !Objects.equals(mark, lastMark);
    if (moved || backedUp) {
      stalls.moved();
    } else {
      stalls.stoodStill(millis);
    }
    lastMoves = moves;
    lastMark = mark;

    Thread.State state = thread.getState();
    boolean blocked = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    String step = deputy == null ? stepOf(mark, blocked, workItems) : stepOf(deputy);
    waiting = backedUp || (step == null && blocked && gauges.isPipelined());
    if (waiting) {
      waitMillis += millis;
      return;
    }
    if (step != null && !step.isEmpty()) {
      millisByStep.merge(step, millis, Long::sum);
    }
    if (step == null && !moved) {
      // The engine is at work of its own, such as loading a step's classes, which no element is to
      // blame for.
      return;
    }
    // Spark merges a combiner's results before it gives the first of them.
    if (active || (step != null && steps.isCombiner(step))) {
      activeMillis += millis;
    } else if (step != null) {
      setupMillis += millis;
    }
    if (grouping != null) {
      keyTimes.sample(grouping, millis);
    }
  }

  List<JobUpdate> report(boolean ended, Supplier<Usage> process) {
    Gauges gauges = meter.gauges();
    KeyTraffic<?> grouping = grouping();
    SourceMeter source = meter.source();
    Deputy deputy = meter.deputy();
    if (deputy != null) {
      // It has timed its steps itself, and more finely.
      millisByStep.clear();
      deputy.steps().forEach((step, work) -> millisByStep.put(step, work.millis()));
      activeMillis =
          Math.max(activeMillis, millisByStep.values().stream().mapToLong(Long::longValue).sum());
    }
    Progress progress =
        new Progress(
            meter.workItem(),
            elements(),
            activeMillis,
            millisByStep.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(""),
            keyTimes.slowest(),
            stepWork(grouping),
            source.step().isEmpty()
                ? new Progress.Input(gauges.bytesRead(), 0, 0, "")
                : source.input(gauges.sourceReaders()),
            new Progress.Timing(
                runMillis,
                setupMillis,
                waitMillis,
                waiting && !ended,
                gauges.fetchMillis(),
                grouping == null ? 0 : grouping.valueMicros()),
            origin == null ? Usage.NONE : usage(process).since(origin),
            stalls.longest(ended),
            ended);
    // The counts come first, so that whoever has the last progress has them too.
    List<JobUpdate> updates = new ArrayList<>();
    meter.groupings().forEach(traffic -> updates.addAll(traffic.report(meter.workItem(), ended)));
    updates.add(progress);
    return updates;
  }

  /**
   * The step that the thread is in: empty for user code of no known step, and null for the
   * engine's.
   */
  private @Nullable String stepOf(@Nullable String mark, boolean blocked, int workItems) {
    String marked = mark == null ? null : steps.ofBeamName(mark);
    boolean unsure =
        marked == null || (meter.gauges().isPipelined() && steps.feedsCombiner(marked));
    long still = stalls.stillMillis();
    boolean lasting = still >= CLOSE_LOOK_MILLIS;
    long interval =
        lasting && still < CLOSE_WATCH_MILLIS && (!waiting || lastLook == 0)
            ? CLOSE_LOOK_MILLIS
            : LOOK_MILLIS;
    if ((unsure || lasting)
        && runMillis - lastLook >= interval * ((workItems + CROWD - 1) / CROWD)) {
      lastLook = runMillis;
      look(marked, unsure, blocked);
    }
    String seen = blocked ? stepWhenBlocked : stepWhenRunning;
    return !unsure || (marked != null && (seen == null || !steps.isCombiner(seen))) ? marked : seen;
  }

  private @Nullable String stepOf(Deputy deputy) {
    deputy.look().ifPresentOrElse(sighting -> stalls.saw(sighting, sighting.step()), stalls::moved);
    return deputy.step();
  }

  private Usage usage(Supplier<Usage> process) {
    Usage own = vitals.addTo(process.get());
    Deputy deputy = meter.deputy();
    return deputy == null ? own : deputy.addTo(own);
  }

  private void look(@Nullable String marked, boolean unsure, boolean blocked) {
    Sighting sighting = StackSighting.of(thread.getStackTrace(), steps).orElse(null);
    // The thread may have entered a marked step since its mark was read.
    if (!Objects.equals(meter.mark().get(), lastMark)) {
      return;
    }
    String seen = sighting == null ? null : sighting.step();
    if (unsure && blocked) {
      stepWhenBlocked = seen;
    } else if (unsure) {
      stepWhenRunning = seen;
    }
    if (sighting == null) {
      stalls.moved();
    } else {
      stalls.saw(
          sighting,
          marked == null || (unsure && steps.isCombiner(sighting.step()))
              ? sighting.step()
              : marked);
    }
  }

  private Map<String, Progress.StepWork> stepWork(@Nullable KeyTraffic<?> grouping) {
    Map<String, Long> counts = new HashMap<>();
    Deputy deputy = meter.deputy();
    if (deputy == null) {
      meter
          .gauges()
          .elementsByStep()
          .forEach((name, count) -> counts.putIfAbsent(steps.ofBeamName(name), count));
    } else {
      deputy.steps().forEach((step, work) -> counts.put(step, work.elements()));
    }
    if (grouping != null) {
      grouping.steps().stream()
          .filter(step -> !steps.isCombiner(step))
          .forEach(step -> counts.put(step, grouping.elementsRead()));
    }
    counts.put(meter.source().step(), meter.source().elements());
    millisByStep.keySet().forEach(step -> counts.putIfAbsent(step, 0L));
    counts.remove("");
    Map<String, Progress.StepWork> work = new HashMap<>();
    counts.forEach((step, count) ->
        work.put(step, new Progress.StepWork(millisByStep.getOrDefault(step, 0L), count)));
    return work;
  }

  private @Nullable KeyTraffic<?> grouping() {
    for (KeyTraffic<?> traffic : meter.groupings()) {
      if (traffic.isReading()) {
        return traffic;
      }
    }
    return null;
  }

  private long elements() {
    KeyTraffic<?> grouping = grouping();
    long read = grouping == null ? meter.source().elements() : grouping.elementsRead();
    if (read > 0) {
      return read;
    }
    Deputy deputy = meter.deputy();
    return deputy == null ? meter.gauges().elementsTaken() : deputy.elementsTaken();
  }
}
