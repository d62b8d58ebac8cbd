package dev.taillight.e2e.portable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.e2e.support.Entry;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Several jobs on one {@code taillight job-server}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JobServerTest {
  private Server server;
  private Program service;
  private String endpoint;

  @BeforeAll
  void start(@TempDir Path data) {
    String python = Python.program();
    server = Server.started(data);
    service =
        server.jobServer(
            "--port",
            "0",
            "--workers",
            "2",
            "--python",
            python,
            "--conf",
            "spark.default.parallelism=4");
    service.awaitOut("run code as you");
    endpoint =
        Pattern.compile("--job_endpoint=(\\S+)")
            .matcher(service.out())
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
  }

  @AfterAll
  void stop() {
    Optional.ofNullable(service).ifPresent(Program::close);
    Optional.ofNullable(server).ifPresent(Server::close);
  }

  @Test
  void aHotKeyAStuckCallACrashAndABugAreEachNamed(@TempDir Path gates) throws IOException {
    try (Program run =
        submit(
            Python.script("troubled.py"),
            gates.toString(),
            "--hot_key_logging_enabled",
            "--slow_worker_policy=off")) {
      String id = jobIdOf(run);
      JsonNode hot = awaitFinding(run, id, "HOT_KEY");
      assertThat(hot.path("step").asText()).isEqualTo("Group");
      assertThat(hot.at("/hotKey/value").asText()).isEqualTo("guest");
      assertThat(hot.at("/hotKey/share").asDouble()).isCloseTo(0.8, within(0.03));
      assertThat(hot.path("advice").asText()).contains("with_hot_key_fanout");
      Files.createFile(gates.resolve("hot"));

      run.awaitWhileAlive(() ->
          findings(id, "STUCK_ELEMENT").anyMatch(found -> !found.path("stack").asText().isEmpty()));
      JsonNode stuck = awaitFinding(run, id, "STUCK_ELEMENT");
      assertThat(stuck.path("step").asText()).isEqualTo("LookUp");
      assertThat(stuck.path("evidence").asText())
          .containsPattern("at (look_up|is_open) \\(.*troubled.py:");
      Files.createFile(gates.resolve("stuck"));

      assertThat(run.status()).isNotZero();
      assertThat(run.err()).contains("cause HOT_KEY", "ValueError: order 7 has no price");
      assertThat(server.messages(id, "worker")).containsOnlyOnce("last words");
      assertThat(server.messages(id, "system"))
          .anyMatch(message -> message.startsWith("The SDK harness exited with code 9."));
      assertThat(groupsOf(id))
          .extracting(group -> group.path("title").asText())
          .containsExactlyInAnyOrder(
              "ValueError: order 7 has no price",
              "An SDK harness exited",
              "A hot key was detected: Group",
              "A step is stuck in a lengthy operation: LookUp");
      assertThat(groupsOf(id))
          .filteredOn(group -> !group.path("frame").asText().isEmpty())
          .singleElement()
          .satisfies(bug -> {
            assertThat(bug.path("title").asText()).isEqualTo("ValueError: order 7 has no price");
            assertThat(bug.path("frame").asText()).startsWith("troubled.bill (troubled.py:");
            assertThat(bug.path("steps").toString()).isEqualTo("[\"Bill\"]");
            assertThat(bug.path("count").asLong())
                .as("the crash took one of four attempts")
                .isEqualTo(3);
          });
    }
  }

  @Test
  void goEntriesGetTheJobsLevelAndItsPanicsAreOneGroup() {
    Program run =
        Python.start(Python.script("go_stand_in.py"), "--endpoint=" + endpoint).succeeds();
    String id = run.jobId();

    assertThat(run.out()).contains("FAILED");
    assertThat(server.job(id).at("/job/name").asText()).isEqualTo("go-orders");
    assertThat(server.entries(id, "worker"))
        .filteredOn(entry -> entry.field("logger").equals("/home/shop/orders/main.go:29"))
        .allSatisfy(entry -> assertThat(entry.field("work")).isNotEmpty())
        .extracting(Entry::message, Entry::severity, Entry::step)
        .containsOnly(
            tuple("INFO for /tmp/out", "INFO", "main.parseFn"),
            tuple("WARN for /tmp/out", "WARNING", "main.parseFn"),
            tuple("CRITICAL for /tmp/out", "CRITICAL", "main.parseFn"));
    assertThat(server.messages(id, "system"))
        .anyMatch(message ->
            message.contains("exited with code 2. Its last error: panic: runtime error"));
    assertThat(groupsOf(id))
        .filteredOn(group -> !group.path("frame").asText().isEmpty())
        .singleElement()
        .satisfies(group ->
            assertThat(group.path("frame").asText()).isEqualTo("main.parseFn (main.go:31)"));
  }

  @Test
  void loopbackIsExplainedAndAJobCanBeCancelled(@TempDir Path gates) {
    try (Program held =
        submit(Python.script("troubled.py"), gates.toString(), "--environment_type=LOOPBACK")) {
      String id = jobIdOf(held);
      held.awaitWhileAlive(
          () -> held.err().contains("The harness sends no logs, as under LOOPBACK"));
      server.cancel(id);

      assertThat(held.status()).isNotZero();
      assertThat(held.err()).contains("failed in state CANCELLED");
      assertThat(server.job(id).at("/job/state").asText()).isEqualTo("CANCELLED");
    }
  }

  @Test
  void aBadOptionIsRefusedInItsOwnSpelling() {
    Program run =
        submit(
            Python.WORD_COUNT,
            "--input=" + Python.WORD_COUNT,
            "--output=unused",
            "--worker_log_quota=-1");

    assertThat(run.status()).isNotZero();
    assertThat(run.err()).contains("--worker_log_quota=-1 is negative");
  }

  private Program submit(String script, String... arguments) {
    return Python.start(
        script,
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--runner=PortableRunner", "--job_endpoint=" + endpoint))
            .toArray(String[]::new));
  }

  /** Python logs the job's messages. */
  private String jobIdOf(Program run) {
    Pattern link = Pattern.compile(Pattern.quote(server.url()) + "/jobs/(\\S+)\\s");
    run.awaitWhileAlive(() -> link.matcher(run.err()).find());
    return link.matcher(run.err()).results().findFirst().orElseThrow().group(1);
  }

  private JsonNode awaitFinding(Program run, String id, String cause) {
    run.awaitWhileAlive(() -> findings(id, cause).findAny().isPresent());
    return findings(id, cause).findFirst().orElseThrow();
  }

  private Stream<JsonNode> findings(String id, String cause) {
    return Server.list(server.job(id).path("stragglers")).stream()
        .filter(found -> found.path("cause").asText().equals(cause));
  }

  private List<JsonNode> groupsOf(String id) {
    return Server.list(server.get("/api/errors?job=" + id).path("groups"));
  }
}
