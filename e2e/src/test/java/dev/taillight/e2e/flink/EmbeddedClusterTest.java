package dev.taillight.e2e.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Entry;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedClusterTest {
  @TempDir Path folder;

  @Test
  void aKilledTaskManagerIsExplainedAndReplacedAndNoneOutlivesAKilledDriver() throws IOException {
    try (Server server = Server.started(folder.resolve("data"));
        Program run =
            Checkout.start(
                // The killed command cannot delete the cluster's files, so they are kept in the
                // tests' folder.
                Map.of(
                    "TAILLIGHT_URL",
                    server.url(),
                    "JDK_JAVA_OPTIONS",
                    "-Djava.io.tmpdir=" + Checkout.scratch()),
                List.of(
                    Checkout.ROOT.resolve("taillight").toString(),
                    "run",
                    "--engine",
                    "flink",
                    "--workers",
                    "1",
                    "--conf",
                    "restart-strategy.type=fixed-delay",
                    "--class",
                    Held.class.getName(),
                    SessionCluster.packHeld(folder),
                    "--useDataStreamForBatch",
                    "--gate=" + folder.resolve("never")))) {
      String id = run.jobId();
      waitingTaskManager(server, run, 0).destroyForcibly();
      ProcessHandle replacement = waitingTaskManager(server, run, 1);

      Entry again = waits(server, id).get(1);
      await()
          .atMost(Program.PATIENCE)
          .untilAsserted(() ->
              assertThat(server.workItems(id, again.field("stage")))
                  .extracting(
                      item -> item.path("attempt").asInt(),
                      item -> item.path("worker").asText(),
                      item -> item.path("state").asText())
                  .containsExactlyInAnyOrder(
                      tuple(0, "taskmanager-1", "FAILED"), tuple(1, "taskmanager-2", "RUNNING")));
      assertThat(again.field("worker")).isEqualTo("taskmanager-2");
      assertThat(server.messages(id, "system"))
          .filteredOn(message -> message.startsWith("Worker taskmanager-"))
          .singleElement()
          .asString()
          .startsWith("Worker taskmanager-1 was killed (SIGKILL)");
      assertThat(server.messages(id, "job-message"))
          .noneMatch(message -> message.startsWith("Error message from worker"));

      // The command is killed too, so that it cannot clean up.
      ProcessHandle driver = replacement.parent().orElseThrow();
      run.handle().destroyForcibly();
      driver.destroyForcibly();
      // A dead process that nobody has reaped counts as alive, but has no command any more.
      await()
          .atMost(Program.PATIENCE)
          .until(() -> !replacement.isAlive() || replacement.info().command().isEmpty());
    }
  }

  private static ProcessHandle waitingTaskManager(Server server, Program run, int attempt) {
    run.awaitWhileAlive(() -> waits(server, run.jobId()).size() > attempt);
    long pid =
        Long.parseLong(waits(server, run.jobId()).get(attempt).message().replaceFirst(".* ", ""));
    return run.handle()
        .descendants()
        .filter(process -> process.pid() == pid)
        .findFirst()
        .orElseThrow();
  }

  private static List<Entry> waits(Server server, String id) {
    return server.entries(id, "worker").stream()
        .filter(entry -> entry.message().contains(" waits "))
        .toList();
  }
}
