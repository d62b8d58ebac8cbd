package dev.taillight.bench;

import dev.taillight.worker.WorkerAgent;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/** The time from a log call until a search returns its line, while workers log near their quota. */
final class SearchLatency {
  private static final int WORKERS = 4;
  private static final int LINES_PER_SECOND = 480;
  private static final int SECONDS = 60;
  private static final int TIMED_ONE_IN = 40;

  private SearchLatency() {}

  static void run(ServerProcess server) throws IOException, InterruptedException {
    server.start();
    List<Thread> workers =
        IntStream.range(0, WORKERS)
            .mapToObj(worker -> Thread.ofPlatform().start(() -> log(server.url(), worker)))
            .toList();

    Map<String, Long> nanosByLine = new HashMap<>();
    int expected = WORKERS * LINES_PER_SECOND * SECONDS / TIMED_ONE_IN;
    for (Instant deadline = Instant.now().plusSeconds(SECONDS + 20);
        nanosByLine.size() < expected;
        Thread.sleep(25)) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException(
            "Only %d of %d lines were found within 5 s.".formatted(nanosByLine.size(), expected));
      }
      ServerProcess.read(
          server.url(),
          "jsonPayload.logger=timed timestamp>\"" + Instant.now().minusSeconds(5) + "\"",
          entry -> {
            String loggedAt = entry.at("/jsonPayload/message").asText();
            nanosByLine.putIfAbsent(
                entry.path("insertId").asText(), System.nanoTime() - Long.parseLong(loggedAt));
          });
    }
    for (Thread worker : workers) {
      worker.join();
    }
    long[] millis =
        nanosByLine.values().stream().mapToLong(TimeUnit.NANOSECONDS::toMillis).sorted().toArray();
    System.out.printf(
        "%d timed lines: p50 %d ms, p99 %d ms, slowest %d ms%n",
        millis.length,
        millis[millis.length / 2],
        millis[millis.length * 99 / 100],
        millis[millis.length - 1]);
  }

  private static void log(String url, int worker) {
    WorkerAgent agent = SimulatedWorker.start(url, "latency-" + worker, 15_000);
    Pace pace = new Pace(LINES_PER_SECOND);
    for (int line = 0; line < LINES_PER_SECOND * SECONDS; line++) {
      pace.awaitTurn(line);
      if (line % TIMED_ONE_IN == 0) {
        LoggerFactory.getLogger("timed").info("{}", System.nanoTime());
      } else {
        LoggerFactory.getLogger(SearchLatency.class)
            .info("Priced order {} of worker {}", line, worker);
      }
    }
    agent.close();
  }
}
