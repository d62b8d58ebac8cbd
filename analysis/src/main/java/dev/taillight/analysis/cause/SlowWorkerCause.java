package dev.taillight.analysis.cause;

import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.Peers;
import dev.taillight.analysis.pace.Peers.Measure;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Usage;
import dev.taillight.model.job.WorkerHealth;
import java.util.Map;
import java.util.Optional;

/**
 * Blames a worker that holds its work item back by more than its peers' workers do. What the data
 * could have brought about does not count: waiting for a CPU if the elements take more of one, or
 * garbage collection if they are more or allocate more.
 */
public final class SlowWorkerCause {
  /** Reports come each second, so a shorter gap is only a late one. */
  public static final long SILENT_MILLIS = 3000;

  private static final double MOST_LOST = 0.98;
  private static final double PAGES_PER_SECOND = 100;

  /**
   * A cold JVM that gets this much of a core waits for its own compiler, not for other processes.
   */
  private static final double OWN_LOAD = 0.6;

  private SlowWorkerCause() {}

  /** How many times longer its worker makes a work item; 1 if it is not to blame. */
  public static double factorOf(StageRun run, Pace pace) {
    return diagnose(run, pace).map(Diagnosis::factor).orElse(1.0);
  }

  static Optional<Diagnosis> diagnose(StageRun run, Pace pace) {
    return silent(run, pace)
        .or(() -> heldBack(run, pace))
        .or(() -> paging(run, pace))
        .or(() -> SlowRecord.of(run, pace).map(record -> repeated(pace, record)));
  }

  private static Optional<Diagnosis> silent(StageRun run, Pace pace) {
    if (pace.silent() < SILENT_MILLIS) {
      return Optional.empty();
    }
    double typical = run.peers().typicalMillis(pace);
    double silent = (double) pace.silent();
    return Optional.of(
        describe(
            pace,
            Math.max(
                Diagnosis.TELLING,
                Double.isNaN(typical) ? 0 : 1 + 2 * silent / Math.max(1, typical)),
            Map.of("silentMillis", silent),
            "has sent nothing for %s, while other workers report."
                .formatted(Figures.seconds(silent)),
            "Check whether its process is stopped, collecting garbage, or cut off from the"
                + " network."));
  }

  private static Optional<Diagnosis> heldBack(StageRun run, Pace pace) {
    Peers peers = run.peers();
    Usage usage = pace.progress().usage();
    boolean costlier =
        peers.ratio(Measure.CPU_COST, pace) >= 2 && pace.shareOf(usage.cpuMillis()) >= 0.02;
    boolean warmingUp =
        run.moment().isFirstOnWorker(pace.item())
            && pace.shareOf(usage.processCpuMillis()) >= OWN_LOAD;
    boolean moreGarbage = peers.sizeRatio(pace) >= 2 || peers.ratio(Measure.ALLOCATION, pace) >= 2;
    double waited = costlier || warmingUp ? 0 : pace.shareOf(usage.cpuWaitMillis());
    double throttled = costlier || warmingUp ? 0 : pace.shareOf(usage.throttledMillis());
    double stopped = pace.shareOf(usage.stoppedMillis());
    double collecting = moreGarbage ? 0 : pace.shareOf(usage.gcMillis());
    double held = Math.max(stopped, Math.max(waited, throttled));

    double peersLost = peers.median(Measure.LOST, pace);
    // A worker that stands still waits less for a CPU than its peers, which must not hide its
    // pauses.
    double factor =
        Math.max(
            slowdown(held + collecting, peersLost),
            slowdown(stopped + collecting, peers.median(Measure.PAUSED, pace)));
    // Work that mostly waits does not suffer from all that its worker does.
    double slowness = peers.ratio(Measure.COST, pace);
    if (!(factor >= Diagnosis.TELLING)
        || slowness < Diagnosis.TELLING
        || (Double.isNaN(peersLost) && held > stopped)) {
      return Optional.empty();
    }
    String symptom;
    String advice;
    if (collecting > held) {
      symptom =
          "spent %s of the time collecting garbage%s"
              .formatted(Figures.percent(collecting), heapOf(run, pace));
      advice =
          "Give it more memory, or find what it holds that other workers do not, such as a cache.";
    } else if (throttled >= 0.8 * held) {
      symptom =
          "was held to its container's CPU limit for %s of the time"
              .formatted(Figures.percent(throttled));
      advice = "Raise its container's CPU limit, or give it fewer slots.";
    } else if (waited >= 0.8 * held) {
      symptom = "left it waiting for a CPU for %s of the time".formatted(Figures.percent(waited));
      advice = "Find what else runs on its host, or reserve CPUs for it.";
    } else {
      symptom =
          "stood still for %s of the time, apart from garbage collection"
              .formatted(Figures.percent(stopped));
      advice =
          "Find what stops its process: a paused virtual machine or container, a debugger, or"
              + " swapping.";
    }
    return Optional.of(
        describe(
            pace,
            Double.isNaN(slowness) ? factor : Math.min(factor, slowness),
            Map.of(
                "cpuWaitShare",
                pace.shareOf(usage.cpuWaitMillis()),
                "throttledShare",
                pace.shareOf(usage.throttledMillis()),
                "stoppedShare",
                stopped,
                "gcShare",
                pace.shareOf(usage.gcMillis()),
                "peerLostShare",
                peersLost,
                "slowness",
                slowness),
            symptom
                + (Double.isNaN(peersLost)
                    ? "."
                    : "; its peers' workers lost %s in all.".formatted(Figures.percent(peersLost))),
            advice));
  }

  /** Peers that end within a moment have measured nothing, and are taken to have lost nothing. */
  private static double slowdown(double lost, double peersLost) {
    return (1 - (Double.isNaN(peersLost) ? 0 : Math.min(MOST_LOST, peersLost)))
        / (1 - Math.min(MOST_LOST, lost));
  }

  private static Optional<Diagnosis> paging(StageRun run, Pace pace) {
    Peers peers = run.peers();
    double pages = Measure.PAGING.of(pace);
    double slowness = peers.ratio(Measure.COST, pace);
    return pages >= Math.max(PAGES_PER_SECOND, 10 * peers.median(Measure.PAGING, pace))
            && slowness >= Diagnosis.TELLING
            && peers.sizeRatio(pace) < 2
            && !(peers.ratio(Measure.ALLOCATION, pace) >= 2)
        ? Optional.of(
            describe(
                pace,
                slowness,
                Map.of("majorFaultsPerSecond", pages, "slowness", slowness),
                "fetches %s pages a second from disk, and takes %s as long for an element as its peers."
                    .formatted(Figures.count(pages), Figures.times(slowness)),
                "Its host is short of memory. Lower the worker's heap, or move other processes"
                    + " away."))
        : Optional.empty();
  }

  private static Diagnosis repeated(Pace pace, SlowRecord record) {
    return describe(
        pace,
        record.slowness(),
        Map.of("slowWorkItems", (double) record.inARow(), "slowness", record.slowness()),
        "has been slow at %d work items in a row, taking %s as long for an element as their peers on other workers."
            .formatted(record.inARow(), Figures.times(record.slowness())),
        "Check its host's disks, network and processor type, or replace it.");
  }

  private static String heapOf(StageRun run, Pace pace) {
    return run.moment()
        .job()
        .find(WorkerHealth.class, pace.item().worker())
        .map(health -> " in a heap of " + Figures.bytes((double) health.heapLimit()))
        .orElse("");
  }

  private static Diagnosis describe(
      Pace pace, double factor, Map<String, Double> figures, String symptom, String advice) {
    String worker = pace.item().worker();
    return new Diagnosis(
        Straggler.Cause.SLOW_WORKER,
        factor,
        pace.progress().step(),
        figures,
        "Worker " + worker + " " + symptom,
        "The fault is with worker " + worker + ", not with the pipeline. " + advice);
  }
}
