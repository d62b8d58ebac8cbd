package dev.taillight.bench.logs;

import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.log.LogLevels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * An ended job with 500 steps, 200 workers and 100,000 work items, half of them in the stage {@code
 * S0}.
 */
final class WideJob {
  private static final int STAGES = 50;
  private static final int PARTS_OF_A_STEP = 9;
  private static final int WORKERS = 200;
  private static final int WORK_ITEMS = 100_000;

  private final List<JobUpdate> updates = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private int items;

  private WideJob() {}

  static List<JobUpdate> from(long start) {
    WideJob job = new WideJob();
    List<Step> steps = new ArrayList<>();
    long time = start;
    for (int stage = 0; stage < STAGES; stage++) {
      String composite = stage == 0 ? "ParseOrders" : "Enrich" + stage;
      List<String> inputs = stage == 0 ? List.of() : List.of(steps.getLast().id());
      steps.add(new Step(composite, composite, "", Step.Kind.COMPOSITE, "", inputs));
      List<String> parts = new ArrayList<>();
      while (parts.size() < PARTS_OF_A_STEP) {
        String name = "Part" + parts.size();
        steps.add(
            new Step(
                composite + "/" + name,
                name,
                composite,
                Step.Kind.PAR_DO,
                "",
                parts.isEmpty() ? inputs : List.of(parts.getLast())));
        parts.add(composite + "/" + name);
      }
      time = job.addStage(stage, parts, time);
    }
    for (int worker = 0; worker < WORKERS; worker++) {
      job.updates.add(new Worker("worker-" + worker, "host-" + worker, 1, start, time, ""));
    }
    job.updates.add(
        new Submission(start, "spark", "", "", false, steps, Map.of(), LogLevels.DEFAULT));
    job.updates.add(new JobStatus(JobState.DONE, time, ""));
    return job.updates;
  }

  /** Returns its end. */
  private long addStage(int number, List<String> steps, long start) {
    int parts = number == 0 ? WORK_ITEMS / 2 : (WORK_ITEMS - items) / (STAGES - number);
    long[] free = new long[WORKERS];
    Arrays.fill(free, start);
    for (int part = 0; part < parts; part++) {
      int worker = part % WORKERS;
      long millis = random.nextInt(2000, 4000);
      String id = Integer.toString(items++);
      updates.add(
          new WorkItem(
              id,
              "S" + number,
              part,
              0,
              "worker-" + worker,
              ExecutionState.SUCCEEDED,
              free[worker],
              free[worker] + millis));
      updates.add(Progress.of(id, 100, millis, steps.get(part % steps.size())));
      free[worker] += millis;
    }
    long end = Arrays.stream(free).max().orElseThrow();
    updates.add(
        new Stage(
            "S" + number,
            steps,
            number == 0 ? List.of() : List.of("S" + (number - 1)),
            parts,
            ExecutionState.SUCCEEDED,
            start,
            end));
    return end;
  }
}
