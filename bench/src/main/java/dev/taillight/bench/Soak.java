package dev.taillight.bench;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Credentials;
import dev.taillight.worker.delivery.Outbox;
import dev.taillight.worker.delivery.ServerClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** Many jobs whose workers all log at their full quota, for long enough to show a leak. */
final class Soak {
  private static final int JOBS = 20;
  private static final int WORKERS_EACH = 5;
  private static final int LINES_PER_SECOND = 500;
  private static final Duration FLUSH_WAIT = Duration.ofMinutes(1);

  private Soak() {}

  static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    int minutes = new Flags(arguments, "soak [--minutes N]").number("--minutes", 20);
    server.start();
    List<Outbox> drivers = new ArrayList<>();
    List<Outbox> workers = new ArrayList<>();
    for (int job = 0; job < JOBS; job++) {
      Outbox driver = sender(server, job, "");
      driver.update(new JobStatus(JobState.RUNNING, System.currentTimeMillis(), ""));
      drivers.add(driver);
      for (int worker = 0; worker < WORKERS_EACH; worker++) {
        workers.add(sender(server, job, "worker-" + worker));
      }
    }
    Thread logging = Thread.ofPlatform().start(() -> log(workers, minutes * 60));
    for (int minute = 1; minute <= minutes; minute++) {
      logging.join(Duration.ofMinutes(1));
      System.out.printf(
          Locale.ROOT,
          "minute %d: heap %d MiB, peak resident %d MiB%n",
          minute,
          server.liveHeapMebibytes(),
          server.peakMebibytes());
    }
    logging.join();
    workers.forEach(worker -> worker.close(FLUSH_WAIT));
    drivers.forEach(driver -> driver.close(FLUSH_WAIT));

    long logged = (long) workers.size() * LINES_PER_SECOND * minutes * 60;
    long stored = ServerProcess.count(server.url(), "log_id(\"dataflow.googleapis.com/worker\")");
    System.out.printf(Locale.ROOT, "%,d lines logged, %,d stored%n", logged, stored);
    if (stored != logged) {
      throw new IOException("Lines were dropped or doubled.");
    }
  }

  /** A real sender, with its queue, spool and lifeline. */
  private static Outbox sender(ServerProcess server, int job, String worker) {
    Outbox outbox =
        new Outbox(
            new JobRef("soak-" + job, "soak", JobRef.LOCAL, JobRef.LOCAL),
            worker,
            new ServerClient(server.url(), Credentials.NONE),
            List.of(),
            System.err::println);
    outbox.start(() -> {});
    return outbox;
  }

  private static void log(List<Outbox> workers, int seconds) {
    int burst = 50;
    Pace pace = new Pace(LINES_PER_SECOND / burst);
    SplittableRandom random = new SplittableRandom(1);
    for (int turn = 0; turn < seconds * LINES_PER_SECOND / burst; turn++) {
      pace.awaitTurn(turn);
      for (Outbox worker : workers) {
        for (int line = 0; line < burst; line++) {
          worker.add(lineOf(random.nextInt(10_000_000), turn / 100));
        }
      }
    }
  }

  /** One in 500 is an error with a trace. */
  private static LogLine lineOf(int order, int workItem) {
    boolean fails = order % 500 == 0;
    return new LogLine(
        System.currentTimeMillis() * 1000,
        LogType.WORKER,
        fails ? Severity.ERROR : Severity.INFO,
        "Priced order " + order + " of customer " + order % 9973,
        fails
            ? "java.lang.IllegalStateException: order "
                + order
                + "\n\tat shop.Price.process(Price.java:21)\n"
            : "",
        "shop.Price",
        "task",
        "Price",
        "S0",
        Integer.toString(workItem),
        "",
        Map.of(),
        null);
  }
}
