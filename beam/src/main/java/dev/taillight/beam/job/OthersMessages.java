package dev.taillight.beam.job;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import dev.taillight.worker.delivery.ServerClient;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Fetches the job messages that the server and the workers wrote, such as a straggler's, so that a
 * waiting submitter sees those too.
 */
final class OthersMessages {
  private static final long POLL_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int NEWEST = 100;

  private final ServerClient server;
  private final Map<String, Object> request;
  private final Consumer<LogLine> printer;
  private final Set<String> seen = new HashSet<>();
  private final AtomicBoolean started = new AtomicBoolean();

  private volatile boolean stopped;

  OthersMessages(ServerClient server, JobRef job, String ownSender, Consumer<LogLine> printer) {
    this.server = server;
    this.printer = printer;
    String filter =
        "resource.labels.job_id=\"%s\" log_id(\"dataflow.googleapis.com/job-message\") insertId!~\"^%s\""
            .formatted(job.id(), ownSender);
    this.request =
        Map.of(
            "resourceNames",
            List.of("projects/" + job.project()),
            "filter",
            filter,
            "orderBy",
            "timestamp desc",
            "pageSize",
            NEWEST);
  }

  void start() {
    if (started.compareAndSet(false, true)) {
      OwnThreads.start(
          "taillight-messages",
          () -> {
            for (LockSupport.parkNanos(POLL_NANOS); !stopped; LockSupport.parkNanos(POLL_NANOS)) {
              fetch();
            }
          });
    }
  }

  /** Stops, after one more look if the server is there to ask. */
  void stop(boolean serverIsThere) {
    stopped = true;
    if (serverIsThere && started.get()) {
      fetch();
    }
  }

  private void fetch() {
    try {
      print(server.listEntries(request).path("entries"));
    } catch (IOException e) {
      // The outbox says that the server is away.
    }
  }

  private synchronized void print(JsonNode newestFirst) {
    for (int index = newestFirst.size() - 1; index >= 0; index--) {
      JsonNode entry = newestFirst.get(index);
      String text = entry.path("textPayload").asText();
      // Every worker has the same jars, and would say the same of them.
      if (seen.add(text.replaceFirst("^On worker \\S+ ", ""))) {
        printer.accept(
            LogLine.jobMessage(
                Instant.parse(entry.path("timestamp").asText()).toEpochMilli(),
                Severity.valueOf(entry.path("severity").asText("DEFAULT")),
                text));
      }
    }
  }
}
