package dev.taillight.e2e.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.e2e.support.Entry;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Four jobs at once on one task manager: two attached, one whose driver is stopped, and a detached
 * one whose server dies.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SessionClusterTest {
  private static final int SUBTASKS = 3;

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private Server server;
  private SessionCluster cluster;
  private Program verbose;
  private Program plain;
  private Program abandoned;
  private Program detached;
  private JsonNode detachedJob;
  private String classesMeanwhile;

  @BeforeAll
  void runTheJobs(@TempDir Path folder) throws IOException {
    cluster = closedLater(new SessionCluster(folder));
    server = closedLater(Server.started(folder.resolve("data")));
    Server dying = closedLater(Server.started(folder.resolve("dying")));
    String gate = "--gate=" + folder.resolve("gate");
    String wide = "--parallelism=" + SUBTASKS;
    verbose =
        closedLater(
            cluster.run(
                List.of(),
                server.url(),
                "verbose",
                gate,
                wide,
                "--defaultSdkHarnessLogLevel=DEBUG"));
    plain = closedLater(cluster.run(List.of(), server.url(), "plain", gate, wide, "--streaming"));
    detached =
        closedLater(
            cluster.run(
                List.of("--detached"),
                dying.url(),
                "detached",
                gate,
                "--parallelism=1",
                "--attachedMode=false"));
    abandoned = closedLater(cluster.submit(server.url(), "abandoned", gate, "--parallelism=1"));

    for (Program run : List.of(verbose, plain, abandoned)) {
      run.awaitWhileAlive(() -> isWaiting(server, run));
    }
    await().atMost(Program.PATIENCE).until(() -> isWaiting(dying, detached));
    detachedJob = dying.job(detached.jobId());
    classesMeanwhile = cluster.diagnose("GC.class_histogram");
    abandoned.awaitWhileAlive(() -> !server.job(abandoned.jobId()).path("stages").isEmpty());
    abandoned.close();
    dying.kill();
    Files.createFile(folder.resolve("gate"));
    verbose.succeeds();
    plain.succeeds();
  }

  @AfterAll
  void stopAll() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  @Test
  void eachJobGetsItsOwnLinesAtItsOwnLevel() {
    assertThat(ownLines(verbose))
        .extracting(entry -> entry.message().replaceFirst(" in process.*", ""))
        .containsExactlyInAnyOrder(
            "verbose setup",
            "verbose setup",
            "verbose setup",
            "verbose waits",
            "verbose debug",
            "verbose fine",
            "verbose printed",
            "verbose own thread",
            "verbose common pool");
    assertThat(ownLines(plain))
        .extracting(entry -> entry.message().replaceFirst(" in process.*", ""))
        .containsExactlyInAnyOrder(
            "plain setup",
            "plain setup",
            "plain setup",
            "plain waits",
            "plain printed",
            "plain own thread",
            "plain common pool");
  }

  @Test
  void theClustersOwnLogIsAsItWouldHaveBeen() throws IOException {
    assertThat(cluster.taskManagerLog())
        .containsOnlyOnce("verbose own thread")
        .doesNotContain("verbose debug", "verbose fine");
  }

  @Test
  void tasksThatStartTogetherAllHaveTheirPlaceFromSetupOn() {
    for (Program run : List.of(verbose, plain)) {
      List<Entry> setups =
          ownLines(run).stream().filter(entry -> entry.message().endsWith(" setup")).toList();
      assertThat(setups)
          .extracting(Entry::step, entry -> entry.field("work"), entry -> entry.field("worker"))
          .hasSize(SUBTASKS)
          .containsExactlyInAnyOrderElementsOf(
              server.workItems(run.jobId(), setups.get(0).field("stage")).stream()
                  .map(
                      item -> tuple("Hold", item.path("id").asText(), item.path("worker").asText()))
                  .toList());
      assertThat(server.job(run.jobId()).at("/job/state").asText()).isEqualTo("DONE");
      assertThat(server.job(run.jobId()).path("workers"))
          .singleElement()
          .satisfies(worker -> assertThat(worker.path("slots").asInt()).isEqualTo(8));
      // A job that waits long for the other is rightly called stuck.
      assertThat(run.err()).doesNotContainPattern("WARNING: (?!Straggler detected)");
    }
  }

  @Test
  void theEnginesLinesGoToTheJobThatTheyAreAbout() {
    // A DataSet's vertices are named "CHAIN …", and a DataStream's "Source: …".
    assertThat(server.messages(verbose.jobId(), "harness"))
        .anyMatch(message -> message.matches("CHAIN .* to FINISHED."))
        .noneMatch(message -> message.contains("Source: "));
    assertThat(server.messages(plain.jobId(), "harness"))
        .anyMatch(message -> message.matches("Source: .* to FINISHED."))
        .noneMatch(message -> message.contains("CHAIN "));
  }

  @Test
  void aDetachedJobWarnsOnceAndIsNotCalledEnded() {
    assertThat(detached.err().lines().filter(line -> line.contains("WARNING: ")))
        .singleElement()
        .asString()
        .contains("The job is detached");
    assertThat(detachedJob.at("/job/state").asText()).isIn("RUNNING", "UNKNOWN");
  }

  @Test
  void aJobThatOutlivesItsDriverGoesOnLoggingAndIsNotCalledCancelled() {
    await()
        .atMost(Program.PATIENCE)
        .until(
            () -> server.messages(abandoned.jobId(), "worker").contains("abandoned common pool"));

    assertThat(abandoned.err().lines().filter(line -> line.contains("WARNING: ")))
        .singleElement()
        .asString()
        .contains("the job runs on in the cluster");
    assertThat(server.job(abandoned.jobId()).at("/job/state").asText()).isIn("RUNNING", "UNKNOWN");
  }

  /**
   * A filter, handler, stream, thread or shutdown hook that was left would keep its job's classes.
   */
  @Test
  void everyJobsClassesAreCollectedAfterwardsAlsoWithItsServerDown() {
    assertThat(
            classesMeanwhile
                .lines()
                .filter(line -> line.endsWith("dev.taillight.worker.WorkerAgent")))
        .hasSize(4);
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() ->
            assertThat(
                    cluster
                        .diagnose("GC.class_histogram")
                        .lines()
                        .filter(
                            line -> line.matches(".*(dev\\.taillight|ChildFirstClassLoader).*")))
                .isEmpty());
    assertThat(cluster.diagnose("Thread.print")).doesNotContain("\"taillight-");
  }

  private List<Entry> ownLines(Program run) {
    return server.entries(run.jobId(), "worker").stream()
        .filter(entry -> !entry.field("logger").startsWith("org.apache.beam."))
        .toList();
  }

  private static boolean isWaiting(Server server, Program run) {
    return server.messages(run.jobId(), "worker").stream()
        .anyMatch(message -> message.contains(" waits "));
  }

  private <T extends AutoCloseable> T closedLater(T resource) {
    started.push(resource);
    return resource;
  }
}
