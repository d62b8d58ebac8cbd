package dev.taillight.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Endless;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A streaming job keeps its graph and logs, and gets no stages or stragglers to compare. */
class StreamingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"spark", "direct"})
  void itsLinesComeByStepUntilItIsCancelled(String engine) throws IOException {
    try (Server server = Server.started(folder.resolve("data"));
        Program run = server.run(engine, 1, Endless.class, "--gates=" + folder)) {
      String id = run.jobId();
      run.awaitWhileAlive(() ->
          server.entries(id, "worker").stream()
              .anyMatch(entry -> entry.step().equals("Tick") && entry.message().equals("tick 3")));
      Files.createFile(folder.resolve("open-0"));

      assertThat(run.status()).as("a cancelled job is no success").isEqualTo(1);
      JsonNode job = server.job(id);
      assertThat(job.at("/job/state").asText()).isEqualTo("CANCELLED");
      assertThat(job.path("streaming").asBoolean()).isTrue();
      assertThat(job.path("workers")).hasSize(1);
      assertThat(job.path("stragglers")).isEmpty();
      assertThat(run.err()).doesNotContain("WARNING: ");
    }
  }
}
