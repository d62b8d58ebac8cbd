package dev.taillight.worker.meter;

import dev.taillight.model.job.JobUpdate;
import dev.taillight.worker.step.StepFinder;
import dev.taillight.worker.step.StepTable;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Samples a job's running work items, and reports each once a second and when it ends. */
public final class Meters {
  private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Queue<WorkMeter> running = new ConcurrentLinkedQueue<>();
  private final StepFinder steps;
  private final Consumer<JobUpdate> updates;

  private long lastSample = System.nanoTime();
  private long lastReport = lastSample;

  public Meters(StepTable steps, Consumer<JobUpdate> updates) {
    this.steps = new StepFinder(steps);
    this.updates = updates;
  }

  public void add(WorkMeter meter) {
    running.add(meter);
  }

  public synchronized void sample(long nowNanos) {
    long millis = TimeUnit.NANOSECONDS.toMillis(nowNanos - lastSample);
    lastSample += TimeUnit.MILLISECONDS.toNanos(millis);
    boolean due = nowNanos - lastReport >= REPORT_NANOS;
    if (due) {
      lastReport = nowNanos;
    }
    for (Iterator<WorkMeter> meters = running.iterator(); meters.hasNext(); ) {
      WorkMeter meter = meters.next();
      boolean ended = meter.hasEnded();
      if (ended) {
        meters.remove();
      } else if (millis > 0) {
        meter.sample(millis);
      }
      if (ended || due) {
        meter.updates(steps).forEach(updates);
      }
    }
  }

  public void endAll() {
    running.forEach(WorkMeter::end);
    sample(System.nanoTime());
  }
}
