package dev.taillight.spark.executor;

import dev.taillight.worker.meter.WorkMeter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.beam.runners.core.metrics.MetricsContainerImpl;
import org.apache.beam.runners.core.metrics.MetricsContainerStepMap;

/**
 * A task's metrics containers as its own thread sees them. A ParDo asks for its container when its
 * bundle starts, for each element and when the bundle finishes; a source asks only once.
 */
final class CountingSteps extends MetricsContainerStepMap {
  private static final long serialVersionUID = 1;

  private final transient MetricsContainerStepMap real;
  private final transient WorkMeter meter;
  private final transient Thread taskThread = Thread.currentThread();
  private final transient Map<String, Calls> byStep = new HashMap<>();

  // Steps pull their input, so they first run in the data's order.
  private final transient List<Calls> inOrder = new CopyOnWriteArrayList<>();

  private static final class Calls {
    private final String name;
    private final MetricsContainerImpl container;
    private long count;

    Calls(String name, MetricsContainerImpl container) {
      this.name = name;
      this.container = container;
    }
  }

  CountingSteps(MetricsContainerStepMap real, WorkMeter meter) {
    this.real = real;
    this.meter = meter;
  }

  long calls() {
    long calls = 0;
    for (Calls step : inOrder) {
      calls += step.count;
    }
    return calls;
  }

  long elementsTaken() {
    for (Calls step : inOrder) {
      if (step.count > 1) {
        return elementsOf(step);
      }
    }
    return 0;
  }

  /** By Beam's names, in the data's order. */
  Map<String, Long> elementsByStep() {
    Map<String, Long> counts = new LinkedHashMap<>();
    inOrder.forEach(step -> counts.put(step.name, elementsOf(step)));
    return counts;
  }

  private long elementsOf(Calls step) {
    return Math.max(0, step.count - (meter.hasEnded() ? 2 : 1));
  }

  boolean isOnTaskThread() {
    return Thread.currentThread() == taskThread;
  }

  @Override
  public MetricsContainerImpl getContainer(String stepName) {
    Calls calls = byStep.get(stepName);
    if (calls == null) {
      calls = new Calls(stepName, real.getContainer(stepName));
      byStep.put(stepName, calls);
      // Behind Redistribute's shuffle this takes groups, half of them empty, and not elements.
      if (!stepName.contains("/ExpandIterable")) {
        inOrder.add(calls);
      }
    }
    calls.count++;
    return calls.container;
  }

  /** Spark sends a failed task's accumulator values to the driver. */
  private Object writeReplace() {
    return real;
  }
}
