package dev.taillight.e2e.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.OwnContext;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two jobs, one after the other, on a context and executors that were there before them. */
class ProvidedContextTest {
  @TempDir Path folder;

  @Test
  void eachJobGetsItsOwnLinesLevelsAndHotKey() {
    try (Server server = Server.started(folder);
        Program run = server.run("spark", 2, OwnContext.class)) {
      String first = run.jobId(0);
      String second = run.jobId(1);
      run.succeeds();

      assertThat(server.entries(first, "worker"))
          .extracting(entry -> entry.step() + ": " + entry.message())
          .containsExactlyInAnyOrder(
              "Use: info on cold", "Use: debug on cold", "Use: info on hot", "Use: debug on hot");
      assertThat(server.entries(second, "worker"))
          .extracting(entry -> entry.step() + ": " + entry.message())
          .satisfiesExactlyInAnyOrder(
              line -> assertThat(line).isEqualTo("Use: info on cold"),
              line -> assertThat(line).isEqualTo("Use: info on hot"),
              line ->
                  assertThat(line)
                      .startsWith("Group: A hot key 'hot' was detected in step 'Group'"));
      for (String id : List.of(first, second)) {
        assertThat(server.job(id).path("stages").findValuesAsText("name"))
            .containsExactly("Numbers/Read(BoundedCountingSource)+Key/Map", "Group+Use");
        assertThat(server.job(id).path("workers").findValuesAsText("name"))
            .containsExactlyInAnyOrder("executor-0", "executor-1");
      }
      assertThat(server.job(first).path("stragglers")).isEmpty();
      assertThat(Server.list(server.job(second).path("stragglers")))
          .singleElement()
          .satisfies(straggler -> {
            assertThat(straggler.path("cause").asText()).isEqualTo("HOT_KEY");
            assertThat(straggler.at("/hotKey/value").asText()).isEqualTo("hot");
            assertThat(straggler.at("/hotKey/share").asDouble()).isCloseTo(0.9, within(0.001));
          });
    }
  }
}
