package dev.taillight.e2e.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Gated;
import example.Talkative;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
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
          .untilAsserted(
              () -> {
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

  @Test
  void withTheServerKilledMidJobEveryLineIsStoredOnce() throws IOException {
    try (Server server = Server.started(folder.resolve("data"));
        Program run =
            server.run(
                "spark", 2, Gated.class, "--gates=" + folder, "--rounds=3", "--lines=2000")) {
      String id = run.jobId();
      run.awaitWhileAlive(() -> !server.messages(id, "worker").isEmpty());
      server.kill();
      Files.createFile(folder.resolve("open-0"));
      run.awaitWhileAlive(
          () -> Files.exists(folder.resolve("logged-1")) && !warningsOf(run).isEmpty());
      server.start();
      Files.createFile(folder.resolve("open-1"));
      Files.createFile(folder.resolve("open-2"));
      run.succeeds();

      assertThat(server.messages(id, "worker"))
          .isEqualTo(
              IntStream.range(0, 6000)
                  .mapToObj(line -> "round " + line / 2000 + " line " + line % 2000)
                  .toList());
      assertThat(server.job(id).path("heldBack")).isEmpty();
      assertThat(warningsOf(run)).hasSize(1);
    }
  }

  private static List<String> warningsOf(Program run) {
    return run.err().lines().filter(line -> line.startsWith("WARNING: ")).toList();
  }
}
