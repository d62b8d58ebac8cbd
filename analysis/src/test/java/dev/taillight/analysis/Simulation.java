package dev.taillight.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.analysis.straggler.Detector;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Stall;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.Usage;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.job.WorkerHealth;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.wire.Report;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A job of two stages on four warm workers: S0 feeds the step Group, and S1 reads it from {@link
 * #START} on. A healthy work item has 1,000 elements of 10 ms.
 */
public final class Simulation {
  public static final long START = 100_000;

  public final JobSnapshot job = new JobSnapshot(new JobRef("j", "j", "local", "local"));
  public final List<LogLine> lines = new ArrayList<>();
  private final Detector detector = new Detector();
  private final List<JobUpdate> unsent = new ArrayList<>();
  private final Map<String, Item> items = new LinkedHashMap<>();
  private final Set<String> silent = new HashSet<>();
  private long now = START;

  /** One work item of S1, which goes at a steady speed unless told otherwise. */
  public static final class Item {
    public String stage = "S1";
    public String worker;
    public long start = START;
    public long elements = 1000;
    public double millisEach = 10;
    public double cpuEach = 0.1;
    public double waitShare;
    public double stoppedShare;
    public double gcShare;
    public double throttledShare;
    public double processCpuShare;
    public long faultsPerSecond;
    public long allocatedEach = 100;
    public long valueMicros = 10_000;
    public boolean readsSource;
    public String file = "";
    public long stallAt = Long.MAX_VALUE;
    public long stallFor = Long.MAX_VALUE / 2;
    public boolean emitting;
    public long waitsFirst;
    public long fetchMillis;
    public String step = "Use";
    public String key = "";
    private final int index;

    Item(int index) {
      this.index = index;
      this.worker = "w" + index % 4;
    }

    private long stalledBy(long active) {
      return Math.clamp(active - stallAt, 0, stallFor);
    }

    private long millis() {
      return waitsFirst
          + Math.round((double) elements * millisEach)
          + (stallAt == Long.MAX_VALUE ? 0 : stallFor);
    }

    private Progress progress(String id, long run, boolean ended) {
      long active = Math.max(0, run - waitsFirst);
      long stalled = stalledBy(active);
      long done = Math.min(elements, Math.round((double) (active - stalled) / millisEach));
      return new Progress(
          id,
          done,
          active,
          step,
          key.isEmpty()
              ? List.of()
              : List.of(new Progress.KeyTime(key, active * 9 / 10, done * 9 / 10, !ended, "")),
          Map.of(step, new Progress.StepWork(active, done)),
          readsSource
              ? new Progress.Input(
                  done * 50, elements * 50, (double) done / (double) elements, file)
              : Progress.Input.UNKNOWN,
          new Progress.Timing(
              run, 0, Math.min(run, waitsFirst), run < waitsFirst, fetchMillis, valueMicros),
          new Usage(
              active,
              Math.round((double) done * cpuEach),
              part(active, waitShare),
              done * allocatedEach,
              part(active, processCpuShare),
              part(active, gcShare),
              part(active, stoppedShare),
              part(active, throttledShare),
              active * faultsPerSecond / 1000),
          stalled < 1000
              ? null
              : new Stall(
                  step,
                  Stall.Phase.PROCESS,
                  stalled,
                  stalled < stallFor,
                  emitting,
                  "task",
                  7,
                  "a.b.Fn.call(Fn.java:9)",
                  ended ? "" : "java.lang.Thread.sleep(Native Method)\na.b.Fn.call(Fn.java:9)"),
          ended);
    }

    private static long part(long millis, double share) {
      return Math.round((double) millis * share);
    }
  }

  public Simulation(int workItems) {
    submit("spark", false, Step.Kind.GROUP_BY_KEY, "");
    tell(new Stage("S0", List.of("Read"), List.of(), 4, ExecutionState.SUCCEEDED, 0, 1000));
    for (int index = 0; index < 4; index++) {
      tell(new Worker("w" + index, "host", 1, 0, 0, ""));
      tell(
          new WorkItem(
              "m" + index, "S0", index, 0, "w" + index, ExecutionState.SUCCEEDED, 0, 1000));
    }
    tell(
        new Stage(
            "S1",
            List.of("Group", "Use"),
            List.of("S0"),
            workItems,
            ExecutionState.RUNNING,
            START,
            0));
    IntStream.range(0, Math.min(4, workItems)).forEach(this::item);
  }

  /** Takes the class of the composite that Group is in, or empty. */
  public void submit(String engine, boolean streaming, Step.Kind grouping, String composite) {
    tell(
        new Submission(
            0,
            engine,
            "",
            "",
            streaming,
            List.of(
                new Step("Read", "Read", "", Step.Kind.READ, "", List.of()),
                new Step("Outer", "Outer", "", Step.Kind.COMPOSITE, composite, List.of()),
                new Step("Group", "Group", "Outer", grouping, "", List.of("Read")),
                new Step("Use", "Use", "", Step.Kind.PAR_DO, "", List.of("Group"))),
            Map.of(),
            new LogLevels(LogLevel.INFO, Map.of())));
  }

  /** The work item with the id {@code "r" + index}. */
  public Item item(int index) {
    return items.computeIfAbsent("r" + index, _ -> new Item(index));
  }

  public void each(Consumer<Item> change) {
    items.values().forEach(change);
  }

  /** Has S0 send each of four parts 1,000 elements of small keys, and part 3 these keys besides. */
  public void feed(long... keyCounts) {
    long extra = LongStream.of(keyCounts).sum();
    item(3).elements += extra;
    List<KeyCounts.Key> keys =
        IntStream.range(0, keyCounts.length)
            .mapToObj(
                key -> new KeyCounts.Key("k" + key, keyCounts[key] / 4, keyCounts[key], "", 3))
            .toList();
    for (int sender = 0; sender < 4; sender++) {
      tell(
          new KeyCounts(
              "m" + sender,
              "Group",
              1000 + extra / 4,
              4000 + extra,
              keys,
              false,
              4,
              List.of(new KeyCounts.Part(3, 250 + extra / 4, 1000 + extra))));
    }
  }

  public void silence(String worker) {
    silent.add(worker);
  }

  /** Ends a work item before its time. */
  public void cancel(WorkItem ended) {
    items.remove(ended.id());
    tell(ended);
  }

  public void tell(JobUpdate update) {
    unsent.add(update);
  }

  /** Runs on, a second at a time, and gives the findings that stand then. */
  public List<Straggler> at(int seconds) {
    while (now < START + seconds * 1000L) {
      now += 1000;
      items.forEach(this::advance);
      IntStream.range(0, 4)
          .mapToObj(index -> "w" + index)
          .filter(worker -> !silent.contains(worker))
          .forEach(worker -> tell(new WorkerHealth(worker, Usage.NONE, 2, 1, 512_000_000)));
      Report report = new Report(job.job(), "s", now, "", now, false, unsent, List.of(), 0);
      unsent.forEach(job::apply);
      unsent.clear();
      Detector.Findings findings = detector.take(job, report, now, now);
      findings.updates().forEach(job::apply);
      lines.addAll(findings.lines());
    }
    return job.stragglers().toList();
  }

  /** The only finding. */
  public Straggler one(int seconds) {
    List<Straggler> found = at(seconds);
    assertThat(found).hasSize(1);
    return found.getFirst();
  }

  /** Checks that nothing is found, nor withdrawn, up to a time. */
  public void staysQuiet(int seconds) {
    assertThat(at(seconds)).isEmpty();
    assertThat(lines).isEmpty();
  }

  private void advance(String id, Item item) {
    if (item.start > now
        || job.find(WorkItem.class, id)
            .filter(known -> known.state() != ExecutionState.RUNNING)
            .isPresent()) {
      return;
    }
    boolean heard = !silent.contains(item.worker);
    boolean ended = heard && now - item.start >= item.millis();
    tell(
        new WorkItem(
            id,
            item.stage,
            item.index,
            0,
            item.worker,
            ended ? ExecutionState.SUCCEEDED : ExecutionState.RUNNING,
            item.start,
            ended ? item.start + item.millis() : 0));
    if (heard) {
      tell(item.progress(id, ended ? item.millis() : now - item.start, ended));
    }
  }
}
