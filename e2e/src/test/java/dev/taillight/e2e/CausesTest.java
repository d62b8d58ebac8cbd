package dev.taillight.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.QuickStart;
import dev.taillight.e2e.support.Server;
import dev.taillight.e2e.support.Wiretap;
import example.Troubled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each engine's probes and gauges, from a running job to its findings. */
@Isolated
class CausesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "spark,spark.default.parallelism=4,--sparkMaster=local[4],'join,stuck,merge'",
    "flink,taskmanager.numberOfTaskSlots=4,--reIterableGroupByKeyResult,'join,stuck'",
    "flink,taskmanager.numberOfTaskSlots=4,--useDataStreamForBatch,'join,stuck'"
  })
  void troublesAreNamedWhileTheyLastAndTheKeyStaysOnItsWorker(
      String engine, String conf, String option, String troubles) throws IOException {
    List<String> command =
        List.of(
            "--engine",
            engine,
            "--workers",
            "1",
            "--conf",
            conf,
            "--class",
            Troubled.class.getName(),
            Checkout.userJar(),
            folder.toString(),
            troubles,
            option);
    try (Server server = Server.started(folder.resolve("data"));
        Wiretap tap = new Wiretap(server.url());
        Program run =
            Checkout.taillight(
                tap.url(),
                Stream.of(List.of("run"), QuickStart.addedTo(command))
                    .flatMap(List::stream)
                    .toList())) {
      JsonNode join = awaitFinding(server, run, 0, "HOT_KEY");
      assertThat(join.path("step").asText()).startsWith("Join/");
      assertThat(join.at("/hotKey/share").asDouble()).isCloseTo(0.8, within(0.03));
      assertThat(join.at("/hotKey/hash").asText()).hasSize(16);
      assertThat(join.path("advice").asText())
          .contains("Fan the join 'Join' out: run with --joinFanout");
      awaitWarning(server, run, 0, "A hot key was detected in step 'Join/");
      Files.createFile(folder.resolve("join"));

      JsonNode stuck = awaitFinding(server, run, 1, "STUCK_ELEMENT");
      assertThat(stuck.path("step").asText()).isEqualTo("LookUp");
      assertThat(stuck.path("evidence").asText()).contains("example.Troubled$");
      assertThat(stuck.path("stack").asText()).contains("Troubled$LookUp.process(Troubled.java:");
      awaitWarning(server, run, 1, "Operation ongoing in step LookUp for at least 00m");
      Files.createFile(folder.resolve("stuck"));

      if (troubles.contains("merge")) {
        assertThat(awaitFinding(server, run, 2, "HOT_KEY").path("advice").asText())
            .contains("withHotKeyFanout(2) to step 'Count'");
        Files.createFile(folder.resolve("merge"));
      }

      assertThat(run.succeeds().toString())
          .doesNotContain(Troubled.hotCustomer(), "does not fit", "fault of its own");
      assertThat(tap.requests())
          .contains(join.at("/hotKey/hash").asText())
          .doesNotContain(Troubled.hotCustomer());
    }
  }

  private static JsonNode awaitFinding(Server server, Program run, int job, String cause) {
    String id = run.jobId(job);
    run.awaitWhileAlive(() -> !server.job(id).path("stragglers").isEmpty());
    List<JsonNode> found = Server.list(server.job(id).path("stragglers"));
    assertThat(found)
        .singleElement()
        .satisfies(straggler -> {
          assertThat(straggler.path("cause").asText()).as(straggler::toString).isEqualTo(cause);
          assertThat(straggler.path("running").asBoolean()).isTrue();
        });
    return found.get(0);
  }

  private static void awaitWarning(Server server, Program run, int job, String start) {
    run.awaitWhileAlive(() ->
        server.messages(run.jobId(job), "worker").stream()
            .anyMatch(message -> message.startsWith(start)));
  }
}
