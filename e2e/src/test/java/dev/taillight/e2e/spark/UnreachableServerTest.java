package dev.taillight.e2e.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Talkative;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job completes whether or not its lines can get to a server. */
class UnreachableServerTest {
  @TempDir Path folder;

  @Test
  void withNoServerAJobWarnsOnceAndItsLinesComeWhenOneStarts() {
    try (Server server = new Server(folder);
        Program run =
            Checkout.java(
                server.url(),
                "spark",
                List.of(Talkative.class.getName(), "--runner=TaillightSparkRunner"))) {
      run.succeeds();
      assertThat(warningsOf(run))
          .singleElement()
          .asString()
          .contains("No Taillight server answers at " + server.url(), "taillight serve");

      server.start();
      await()
          .atMost(Program.PATIENCE)
          .untilAsserted(() -> {
            assertThat(server.job(run.jobId()).at("/job/state").asText()).isEqualTo("DONE");
            assertThat(server.messages(run.jobId(), "worker")).containsOnlyOnce("slf4j info");
          });
    }
  }

  @Test
  void aRemoteMasterWithALoopbackUrlWarnsOnce() throws IOException {
    Path hosts =
        Files.writeString(
            folder.resolve("hosts"),
            "127.0.0.1 localhost master.test " + InetAddress.getLocalHost().getHostName());
    try (Server server = Server.started(folder.resolve("data"));
        Program run =
            server.run(
                List.of("--workers", "1", "--conf", "jdk.net.hosts.file=" + hosts),
                example.NamedMaster.class)) {
      run.succeeds();

      assertThat(warningsOf(run))
          .singleElement()
          .asString()
          .contains("spark://master.test:", "cannot reach", "--taillightUrl");
      assertThat(server.job(run.jobId()).at("/job/state").asText()).isEqualTo("DONE");
    }
  }

  private static List<String> warningsOf(Program run) {
    return run.err().lines().filter(line -> line.startsWith("WARNING: ")).toList();
  }
}
