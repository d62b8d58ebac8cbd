package dev.taillight.worker.delivery;

import dev.taillight.model.job.HeldBack;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Spool;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Takes lines and updates from any thread without waiting, and ships them as reports. One thread
 * cuts the reports and another sends them, so a stalled server stalls neither the job nor the
 * cutting. What finds no room is counted.
 */
public final class Outbox {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long CUT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long SLOW_CUT_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int REPORT_WEIGHT = 2 << 20;
  private static final int UPDATES_PER_REPORT = 2000;

  /** How much may wait: in the queue, as reports in memory, and as reports on disk. */
  record Limits(long queueBytes, long memoryBytes, long diskBytes) {
    static final Limits DEFAULT = new Limits(32 << 20, 8 << 20, 256 << 20);
  }

  private final JobRef job;
  private final String worker;
  private final String id = UUID.randomUUID().toString().replace("-", "").substring(16);
  private final long queueLimit;
  private final LineCleaner cleaner;
  private final Backlog backlog;
  private final Sender sender;
  private final Lifeline lifeline;
  private final HeldBackCounts throttled;
  private final HeldBackCounts dropped;
  // The other kind uses Unsafe, of which Java 24 and later warn.
  private final Queue<LogLine> lines = new MpscUnboundedAtomicArrayQueue<>(1024);
  private final AtomicLong queuedWeight = new AtomicLong();
  private final Map<List<Object>, JobUpdate> updates = new LinkedHashMap<>();

  private volatile boolean closed;
  private volatile @Nullable Thread cutter;
  private boolean troubled;
  private long sequence;
  private long errorsCut;

  /**
   * An outbox that sends nothing until it is started.
   *
   * @param worker the sending worker's name, or empty on the driver
   * @param secrets values to blank out of every line
   * @param warnings told, once, that the server is away
   */
  public Outbox(
      JobRef job,
      String worker,
      ServerClient server,
      List<String> secrets,
      Consumer<String> warnings) {
    this(job, worker, server, secrets, warnings, Spool.defaultRoot(), Limits.DEFAULT);
  }

  Outbox(
      JobRef job,
      String worker,
      ServerClient server,
      List<String> secrets,
      Consumer<String> warnings,
      Path spoolRoot,
      Limits limits) {
    this.job = job;
    this.worker = worker;
    this.queueLimit = limits.queueBytes();
    this.cleaner = new LineCleaner(secrets, server.credentials().token());
    this.throttled = new HeldBackCounts(worker, HeldBack.Reason.THROTTLED);
    this.dropped = new HeldBackCounts(worker, HeldBack.Reason.DROPPED);
    this.backlog =
        new Backlog(
            new Spool(spoolRoot, server.url(), id, server.credentials().token()),
            limits.memoryBytes(),
            limits.diskBytes());
    this.sender = new Sender(server, backlog, spoolRoot, this::countRefused, warnings);
    this.lifeline =
        new Lifeline(
            server,
            (error, held) -> new Report(job, id, 1, worker, 0, false, List.of(), held, error));
  }

  /** Starts shipping. The cutting thread also runs {@code tick}, twenty times a second. */
  public void start(Runnable tick) {
    sender.start();
    if (!worker.isEmpty()) {
      lifeline.start();
    }
    cutter = OwnThreads.start("taillight-reports", () -> run(tick));
  }

  /** Names this sender. The insert id of each of its entries begins with it. */
  public String id() {
    return id;
  }

  public String worker() {
    return worker;
  }

  public boolean isServerAway() {
    return sender.isAway();
  }

  public void add(LogLine line) {
    if (closed) {
      return;
    }
    // Cleaning is the cutter's work, but a huge line must not sit in the queue whole.
    LogLine queued =
        LineCleaner.weightOf(line) > LineCleaner.TEXT_BYTES ? cleaner.clean(line) : line;
    int weight = LineCleaner.weightOf(queued);
    long total = queuedWeight.addAndGet(weight);
    if (total > queueLimit) {
      queuedWeight.addAndGet(-weight);
      dropped.count(line.step(), line.logger());
      return;
    }
    if (queued.isError()) {
      // Errors are numbered by their order in the queue.
      synchronized (lifeline) {
        lines.add(queued);
        lifeline.send(() -> cleaner.clean(queued));
      }
    } else {
      lines.add(queued);
    }
    if (total >= REPORT_WEIGHT && total - weight < REPORT_WEIGHT) {
      LockSupport.unpark(cutter);
    }
  }

  /** Queues an update in place of any unsent one of the same key. */
  public void update(JobUpdate update) {
    synchronized (updates) {
      updates.put(keyOf(update), update);
    }
  }

  public void countThrottled(String step, String logger) {
    throttled.count(step, logger);
  }

  /** Sends what is queued, and waits for that unless the server is away or takes too long. */
  public void flush(Duration wait) {
    cut(true, false);
    awaitDelivery(wait);
  }

  /** Sends the last report as {@link #flush} does, and leaves on disk what is not delivered. */
  public void close(Duration wait) {
    closed = true;
    LockSupport.unpark(cutter);
    cut(true, true);
    awaitDelivery(wait);
    backlog.leave();
    lifeline.close();
  }

  private void awaitDelivery(Duration wait) {
    // An interrupted thread, as a cancelled job's is, must still be able to write the spool.
    boolean interrupted = Thread.interrupted();
    try {
      sender.flush(wait);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void run(Runnable tick) {
    long lastCut = System.nanoTime() - SLOW_CUT_NANOS;
    long lastSlowCut = lastCut;
    while (!closed) {
      survive(tick);
      long now = System.nanoTime();
      boolean slow = now - lastSlowCut >= SLOW_CUT_NANOS;
      // With the server away, fewer and larger reports make fewer files.
      if (slow
          || (now - lastCut >= CUT_NANOS && !sender.isAway())
          || queuedWeight.get() >= REPORT_WEIGHT) {
        survive(() -> cut(slow, false));
        lastCut = now;
        lastSlowCut = slow ? now : lastSlowCut;
      }
      if (queuedWeight.get() < REPORT_WEIGHT) {
        LockSupport.parkNanos(TICK_NANOS);
      }
    }
  }

  /** This thread shares its heap with the job, and must outlast a moment when that is full. */
  private void survive(Runnable work) {
    try {
      work.run();
    } catch (OutOfMemoryError e) {
      LockSupport.parkNanos(TICK_NANOS);
    } catch (RuntimeException e) {
      if (!troubled) {
        troubled = true;
        add(
            LogLine.shortcoming(
                System.currentTimeMillis(),
                Severity.WARNING,
                "Taillight met a fault of its own, so some progress or lines may be missing: "
                    + e));
      }
    }
  }

  /**
   * Turns what is queued into reports.
   *
   * @param slow whether to add what is due once a second: the counts, and the driver's sign of life
   */
  private synchronized void cut(boolean slow, boolean last) {
    if (closed && !last) {
      return;
    }
    if (backlog.isEmpty()) {
      lifeline.delivered(errorsCut);
    }
    boolean heartbeat = slow && worker.isEmpty() && backlog.isEmpty();
    // Only what is there now: a fast logger must not keep this loop going.
    long remaining = queuedWeight.get();
    while (remaining > 0 && !lines.isEmpty()) {
      List<LogLine> batch = new ArrayList<>();
      long weight = 0;
      for (LogLine line; weight < REPORT_WEIGHT && (line = lines.poll()) != null; ) {
        weight += LineCleaner.weightOf(line);
        batch.add(cleaner.clean(line));
      }
      queuedWeight.addAndGet(-weight);
      remaining -= weight;
      heartbeat = false;
      enqueue(takeUpdates(), batch, false, false);
    }
    if (slow) {
      throttled.reportChanges(this::update);
      dropped.reportChanges(this::update);
    }
    List<JobUpdate> taken = takeUpdates();
    while (taken.size() == UPDATES_PER_REPORT && enqueue(taken, List.of(), last, false)) {
      taken = takeUpdates();
    }
    if (taken.size() < UPDATES_PER_REPORT && (last || heartbeat || !taken.isEmpty())) {
      enqueue(taken, List.of(), last, last);
    }
    if (sender.isAway()) {
      backlog.spill();
    }
  }

  private boolean enqueue(List<JobUpdate> taken, List<LogLine> batch, boolean vital, boolean last) {
    Report report =
        new Report(
            job,
            id,
            ++sequence,
            worker,
            System.currentTimeMillis(),
            last,
            taken,
            batch,
            errorsCut + 1);
    errorsCut += batch.stream().filter(LogLine::isError).count();
    try {
      if (backlog.offer(sequence, Wire.encode(report), vital)) {
        return true;
      }
    } catch (OutOfMemoryError e) {
      // No room in the heap is no room.
    }
    countDropped(batch);
    synchronized (updates) {
      taken.forEach(update -> updates.putIfAbsent(keyOf(update), update));
    }
    return false;
  }

  private List<JobUpdate> takeUpdates() {
    synchronized (updates) {
      List<JobUpdate> taken = updates.values().stream().limit(UPDATES_PER_REPORT).toList();
      taken.forEach(update -> updates.remove(keyOf(update)));
      return taken;
    }
  }

  private void countRefused(byte[] report) {
    try {
      countDropped(Wire.decode(report, Report.class).lines());
    } catch (IOException e) {
      // The spooled file was damaged, so what it held is not known.
      dropped.count("", "(a damaged batch)");
    }
  }

  private void countDropped(List<LogLine> batch) {
    batch.forEach(line -> dropped.count(line.step(), line.logger()));
  }

  private static List<Object> keyOf(JobUpdate update) {
    return List.of(update.getClass(), update.key());
  }
}
