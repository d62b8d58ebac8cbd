package dev.taillight.flink.task;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.reach.Reach;
import dev.taillight.worker.meter.Gauges;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.io.PullingAsyncDataInput.EndOfDataStatus;
import org.apache.flink.runtime.io.network.partition.consumer.InputGate;
import org.apache.flink.runtime.metrics.groups.InternalOperatorMetricGroup;
import org.apache.flink.runtime.metrics.groups.TaskMetricGroup;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;
import org.apache.flink.runtime.taskmanager.Task;

/** A reach into Flink: the counters that a task keeps for itself and for each of its operators. */
final class TaskGauges implements Gauges {
  /** Beam follows a ParDo with an operator for each output, named after the collection. */
  private static final Pattern OF_OUTPUT = Pattern.compile(".*\\.out(put|\\d*)\\)?");

  private final Task task;
  private final TaskMetricGroup metrics;
  private final Map<?, ?> operatorGroups;
  private final InputGate[] inputs;
  private final VertexSteps steps;
  private volatile List<Operator> operators = List.of();

  private record Operator(String step, Counter in, Counter out) {}

  TaskGauges(Task task, VertexSteps steps) {
    this.task = task;
    this.metrics = task.getMetricGroup();
    this.operatorGroups =
        (Map<?, ?>) requireNonNull(Reach.field(TaskMetricGroup.class, "operators").get(metrics));
    this.inputs = (InputGate[]) Reach.read(task, "inputGates");
    this.steps = steps;
  }

  @Override
  public long elementsTaken() {
    try {
      return metrics.getIOMetricGroup().getNumRecordsInCounter().getCount();
    } catch (ConcurrentModificationException e) {
      // The task is still adding its operators' counters to its own.
      return 0;
    }
  }

  @Override
  public Map<String, Long> elementsByStep() {
    Map<String, Long> counts = new HashMap<>();
    operators()
        .forEach(operator -> counts.merge(operator.step(), operator.in().getCount(), Math::max));
    return counts;
  }

  @Override
  public long moves() {
    long moves = 0;
    for (Operator operator : operators()) {
      moves += operator.in().getCount() + operator.out().getCount();
    }
    return moves;
  }

  @Override
  public long bytesRead() {
    return metrics.getIOMetricGroup().getNumBytesInCounter().getCount();
  }

  @Override
  public int sourceReaders() {
    return task.getTaskInfo().getNumberOfParallelSubtasks();
  }

  @Override
  public boolean isPipelined() {
    return true;
  }

  @Override
  public boolean isGathering() {
    for (InputGate input : inputs) {
      if (!input.isFinished() && input.hasReceivedEndOfData() == EndOfDataStatus.NOT_END_OF_DATA) {
        return elementsTaken() == 0;
      }
    }
    return false;
  }

  @Override
  public boolean isBackedUp() {
    return task.isBackPressured();
  }

  private List<Operator> operators() {
    // Flink adds operators under this lock.
    synchronized (metrics) {
      if (operatorGroups.size() > operators.size()) {
        operators =
            operatorGroups.values().stream()
                .map(group -> operatorOf((InternalOperatorMetricGroup) group))
                .toList();
      }
    }
    return operators;
  }

  private Operator operatorOf(InternalOperatorMetricGroup group) {
    String name = group.getAllVariables().getOrDefault(ScopeFormat.SCOPE_OPERATOR_NAME, "");
    String step =
        OF_OUTPUT.matcher(name).matches() ? "" : steps.of(name).stream().findFirst().orElse("");
    return new Operator(
        step,
        group.getIOMetricGroup().getNumRecordsInCounter(),
        group.getIOMetricGroup().getNumRecordsOutCounter());
  }
}
