package dev.taillight.bench.remedies;

import dev.taillight.bench.Relay;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Remedy.Action;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.wire.Orders;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Answers a driver's reports with remedies that nothing calls for, as a server would order them.
 */
final class RandomOrders implements Relay.Tap {
  private static final int MEAN_PAUSE_MILLIS = 1500;
  private static final int MOST_REPLACEMENTS = 2;

  private final SplittableRandom random;
  private final boolean repeats;
  private @Nullable JobSnapshot job;
  private long due;
  private int replacements;

  /** Takes whether work may be run twice. */
  RandomOrders(int seed, boolean repeats) {
    this.random = new SplittableRandom(seed);
    this.repeats = repeats;
  }

  @Override
  public synchronized Relay.Answer take(Report report, Relay.Onward onward) throws IOException {
    Relay.Answer answer = onward.send();
    if (!report.fromDriver()) {
      return answer;
    }
    job = Objects.requireNonNullElseGet(job, () -> new JobSnapshot(report.job()));
    report.updates().forEach(job::apply);
    List<WorkItem> running =
        job.all(WorkItem.class).filter(item -> item.state() == ExecutionState.RUNNING).toList();
    if (running.isEmpty() || report.time() < due) {
      // The server would follow these drains up with orders of its own.
      return new Relay.Answer(HttpURLConnection.HTTP_NO_CONTENT, new byte[0]);
    }
    due = report.time() + random.nextInt(2 * MEAN_PAUSE_MILLIS);
    WorkItem item = running.get(random.nextInt(running.size()));
    return new Relay.Answer(
        Protocol.WITH_ORDERS,
        Wire.encode(new Orders(report.job().id(), ordersFor(item, report.time()), false)));
  }

  synchronized String jobId() {
    return seen().job().id();
  }

  synchronized List<Remedy> outcomes() {
    return seen().all(Remedy.class).toList();
  }

  synchronized long failedAttempts() {
    return seen().all(WorkItem.class).filter(item -> item.state() == ExecutionState.FAILED).count();
  }

  private List<Remedy> ordersFor(WorkItem item, long time) {
    List<Remedy> orders = new ArrayList<>();
    // Else the job would soon be down to one worker, on which all is refused.
    seen()
        .all(WorkItem.class)
        .map(WorkItem::worker)
        .distinct()
        .filter(worker ->
            !worker.equals(item.worker()) && isOnlyDrained(worker) && random.nextBoolean())
        .forEach(worker -> orders.add(order(Action.RESTORE, worker, "", time)));
    if (repeats && random.nextInt(3) == 0) {
      orders.add(order(Action.BACKUP, item.worker(), item.id(), time));
      return orders;
    }
    orders.add(order(Action.DRAIN, item.worker(), item.id(), time));
    if (repeats && random.nextInt(3) > 0) {
      orders.add(order(Action.REDO, item.worker(), item.id(), time));
    }
    // After the first stage each worker has shuffle output to move, which is the harder case.
    boolean early = item.stage().equals("S0");
    if (early
        ? repeats && replacements == 0 && random.nextInt(4) == 0
        : replacements < MOST_REPLACEMENTS) {
      replacements++;
      orders.add(order(Action.REPLACE, item.worker(), "", time));
    }
    return orders;
  }

  private boolean isOnlyDrained(String worker) {
    return seen()
        .all(Remedy.class)
        .filter(remedy -> remedy.worker().equals(worker) && remedy.state() == Remedy.State.DONE)
        .filter(remedy -> remedy.action() != Action.BACKUP && remedy.action() != Action.REDO)
        .max(Remedy.IN_ORDER)
        .filter(remedy -> remedy.action() == Action.DRAIN)
        .isPresent();
  }

  private JobSnapshot seen() {
    return Objects.requireNonNull(job, "No driver has reported.");
  }

  private static Remedy order(Action action, String worker, String workItem, long time) {
    return new Remedy(action, worker, workItem, time, 0, "", Remedy.State.ORDERED, "");
  }
}
