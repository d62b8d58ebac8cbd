package dev.taillight.bench.scale;

import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stall;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Usage;
import dev.taillight.model.job.WorkerHealth;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** One worker's health, and the progress and key counts of its work items. */
final class WorkerScript implements Script {
  private static final long ELEMENTS = 1_000_000;
  private static final long ELEMENT_BYTES = 100;
  private static final long PER_PART = ELEMENTS / Plan.PARTS;
  private static final int KEYS = 16;
  private static final int LARGEST_PARTS = 8;
  private static final int DISTINCT_KEYS = 100_000;
  private static final long STALL_FROM_MILLIS = 400;

  private final String name;
  private final Deque<Plan.Task> tasks;

  WorkerScript(String name, List<Plan.Task> tasks) {
    this.name = name;
    this.tasks = new ArrayDeque<>(tasks);
  }

  @Override
  public List<JobUpdate> updatesAt(long time) {
    List<JobUpdate> updates = new ArrayList<>();
    while (!tasks.isEmpty() && tasks.element().end() <= time) {
      describe(tasks.remove(), time, updates);
    }
    if (!tasks.isEmpty() && tasks.element().start() < time) {
      describe(tasks.element(), time, updates);
    }
    updates.add(new WorkerHealth(name, usage(time, 0), 1, 1L << 30, 4L << 30));
    return updates;
  }

  private static void describe(Plan.Task task, long time, List<JobUpdate> updates) {
    long length = task.end() - task.start();
    long millis = Math.min(length, time - task.start());
    boolean ended = millis == length;
    long stalled =
        task.cause() == Straggler.Cause.STUCK_ELEMENT
            ? Math.clamp(millis - STALL_FROM_MILLIS, 0, length - length / Plan.SLOWDOWN)
            : 0;
    double fraction =
        task.cause() == Straggler.Cause.STUCK_ELEMENT
            ? Math.min(1, (double) (millis - stalled) * Plan.SLOWDOWN / (double) length)
            : (double) millis / (double) length;
    boolean hot = task.cause() == Straggler.Cause.HOT_KEY;
    long elements = Math.round(fraction * ELEMENTS * (hot ? Plan.SLOWDOWN : 1));
    boolean sends = task.stage() == Plan.SENDING;
    String step = sends ? DriverScript.READ : DriverScript.SUM;
    if (sends) {
      updates.add(keyCounts(task, fraction));
    }
    updates.add(
        new Progress(
            task.id(),
            elements,
            millis,
            step,
            sends
                ? List.of()
                : List.of(
                    new Progress.KeyTime(
                        hashOf(task.part()), hot ? millis : 0, hot ? elements : 1, !ended, "")),
            sends
                ? Map.of(step, new Progress.StepWork(millis, elements))
                : Map.of(
                    DriverScript.GROUP,
                    new Progress.StepWork(0, elements),
                    step,
                    new Progress.StepWork(millis, elements / 100)),
            new Progress.Input(
                elements * ELEMENT_BYTES,
                sends ? ELEMENTS * ELEMENT_BYTES : 0,
                sends ? fraction : 0,
                ""),
            new Progress.Timing(millis, 0, 0, false, 0, 0),
            usage(
                millis,
                task.cause() == Straggler.Cause.SLOW_WORKER ? millis - millis / Plan.SLOWDOWN : 0),
            stalled < 1000
                ? null
                : new Stall(
                    step,
                    Stall.Phase.PROCESS,
                    stalled,
                    millis - stalled == STALL_FROM_MILLIS,
                    false,
                    "task",
                    1,
                    "Source.fetch(Source.java:1)",
                    "Source.fetch(Source.java:1)"),
            ended));
  }

  /** The hot key comes first. The others are drawn at random, and stand out by little. */
  private static KeyCounts keyCounts(Plan.Task task, double fraction) {
    SplittableRandom random = new SplittableRandom(task.part());
    List<KeyCounts.Key> keys = new ArrayList<>();
    List<KeyCounts.Part> parts = new ArrayList<>();
    for (int rank = 0; rank < KEYS; rank++) {
      int key = rank == 0 ? Plan.HOT_PART : random.nextInt(DISTINCT_KEYS);
      long count = Math.round(fraction * (rank == 0 ? (Plan.SLOWDOWN - 1) * PER_PART : 3));
      keys.add(new KeyCounts.Key(hashOf(key), count, count * ELEMENT_BYTES, "", key % Plan.PARTS));
      if (rank < LARGEST_PARTS) {
        long inPart = count + Math.round(fraction * PER_PART);
        parts.add(new KeyCounts.Part(key % Plan.PARTS, inPart, inPart * ELEMENT_BYTES));
      }
    }
    long total = Math.round(fraction * ELEMENTS);
    return new KeyCounts(
        task.id(),
        DriverScript.GROUP,
        total,
        total * ELEMENT_BYTES,
        keys,
        false,
        Plan.PARTS,
        parts);
  }

  private static String hashOf(int key) {
    return HexFormat.of().toHexDigits(new SplittableRandom(key).nextLong());
  }

  private static Usage usage(long millis, long cpuWait) {
    long cpu = millis - cpuWait;
    return new Usage(millis, cpu, cpuWait, cpu * 10_000, cpu, 0, 0, 0, 0);
  }
}
