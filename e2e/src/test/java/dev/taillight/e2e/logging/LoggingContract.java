package dev.taillight.e2e.logging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.e2e.support.Entry;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Failing;
import example.Flooding;
import example.Gated;
import example.Talkative;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What logging must do on every engine, on its real worker processes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LoggingContract {
  Server server;

  private Path folder;
  private Program talkative;
  private String job;
  private List<Entry> lines;

  /** As {@code taillight run --engine} takes it. */
  abstract String engine();

  @BeforeAll
  void runTheTalkativePipeline(@TempDir Path folder) throws IOException {
    this.folder = folder;
    server = Server.started(folder.resolve("data"));
    talkative =
        server
            .run(
                engine(),
                2,
                Talkative.class,
                "--sdkHarnessLogLevelOverrides={\"example.verbose\":\"debug\",\"example.quiet\":\"WARNING\"}",
                "--databasePassword=correct-horse",
                "--region=north",
                "--hostFile=" + folder.resolve("kubelet.log"),
                "--hostLogs={\"kubelet\":\""
                    + Files.writeString(folder.resolve("kubelet.log"), "before the job\n")
                    + "\"}")
            .succeeds();
    job = talkative.jobId();
    lines = server.entries(job, "worker");
  }

  @AfterAll
  void stopServer() {
    server.close();
  }

  @Test
  void eachCallOfEachLibraryGivesOneEntry() {
    assertThat(lines)
        .filteredOn(entry -> entry.field("logger").matches("example\\.libraries|System\\..*"))
        .extracting(Entry::message, Entry::severity, entry -> entry.field("logger"), Entry::step)
        .containsExactly(
            tuple("slf4j info", "INFO", "example.libraries", "Talk"),
            tuple("jul warning", "WARNING", "example.libraries", "Talk"),
            tuple("log4j1 error", "ERROR", "example.libraries", "Talk"),
            tuple("log4j2 info", "INFO", "example.libraries", "Talk"),
            tuple("commons warning", "WARNING", "example.libraries", "Talk"),
            tuple("standard output", "INFO", "System.out", "Talk"),
            tuple("standard error", "ERROR", "System.err", "Talk"),
            tuple("java.io.IOException: printed", "ERROR", "System.err", "Talk"));
    assertThat(line("java.io.IOException: printed").field("exception"))
        .contains("\tat example.Talkative", "Caused by: java.lang.ArithmeticException");
  }

  @Test
  void anEntryHasItsExceptionMdcThreadAndPlaceInTheJob() {
    Entry entry = line("with details");
    List<JsonNode> items = server.workItems(job, entry.field("stage"));

    assertThat(entry.field("exception"))
        .startsWith("java.lang.IllegalStateException: attached\n\tat example.Talkative");
    assertThat(entry.json().at("/jsonPayload/custom_data").toString())
        .isEqualTo("{\"order\":\"42\"}");
    assertThat(entry.field("thread")).matches("\\d+");
    assertThat(entry.logType()).isEmpty();
    assertThat(entry.json().at("/resource/labels/region").asText()).isEqualTo("north");
    assertThat(items)
        .extracting(
            item -> item.path("id").asText(),
            item -> item.path("worker").asText(),
            item -> item.path("state").asText())
        .contains(tuple(entry.field("work"), entry.field("worker"), "SUCCEEDED"));
    assertThat(Server.list(server.job(job).path("stages")))
        .filteredOn(stage -> stage.path("id").asText().equals(entry.field("stage")))
        .singleElement()
        .satisfies(stage -> assertThat(stage.path("name").asText()).contains("Talk"));
  }

  @Test
  void eachLineIsUnderTheStepThatLoggedIt() {
    List<Entry> placed =
        lines.stream().filter(entry -> entry.field("logger").equals("example.steps")).toList();

    // Each of these messages is "STEP: where in it".
    assertThat(placed)
        .allSatisfy(entry -> assertThat(entry.message()).startsWith(entry.step() + ": "));
    assertThat(placed)
        .extracting(Entry::message)
        .contains(
            "Source: start",
            "Source: close",
            "Outer/Before: setup",
            "Outer/Before: start bundle",
            "Outer/Before: before output",
            "Outer/Before: after output",
            "Outer/Before: finish bundle",
            "Outer/Before: teardown",
            "After: setup",
            "After: process",
            "After: teardown",
            "Sum: add",
            "Sum: extract",
            "Joined: extract",
            "Talk: own thread");
  }

  @Test
  void aLineWhoseStepCannotBeToldHasNoneRatherThanAWrongOne() {
    assertThat(lines)
        .filteredOn(entry -> entry.field("logger").equals("example.twins"))
        .isNotEmpty()
        .allSatisfy(entry -> assertThat(entry.step()).isIn("", entry.message()));
  }

  @Test
  void levelsApplyByPackageFromTheFirstLine() {
    assertThat(lines)
        .filteredOn(entry -> entry.field("logger").matches("example\\.(verbose|quiet|plain).*"))
        .extracting(Entry::message)
        .containsOnly(
            "verbose debug in the source", "verbose jul fine", "quiet warning", "plain info");
  }

  @Test
  void awkwardLinesHarmNothing() {
    assertThat(lines)
        .filteredOn(entry -> entry.field("logger").equals("example.awkward"))
        .satisfiesExactly(
            huge ->
                assertThat(huge.message())
                    .startsWith("éé")
                    .endsWith("é... [truncated]")
                    .hasSizeBetween(100_000, 128 << 10),
            invalid ->
                assertThat(invalid.message()).isEqualTo("half \ufffd nul \u0000 escape \u001b[2J"),
            throwing -> assertThat(throwing.message()).startsWith("throwing "),
            cyclic -> assertThat(cyclic.field("exception")).contains("CIRCULAR REFERENCE"));
  }

  @Test
  void aSecretOptionReachesTheServerNowhere() {
    assertThat(server.job(job).at("/options/databasePassword").asText()).isEqualTo("[redacted]");
    assertThat(line("connecting with [redacted]").step()).isEqualTo("Talk");
    assertThat(server.command("logs", "correct-horse", "--format", "json").succeeds().out())
        .doesNotContain("correct-horse");
  }

  @Test
  void jobMessagesTellTheStoryAndABlockingRunPrintsThem() {
    List<Entry> messages = server.entries(job, "job-message");

    assertThat(messages).extracting(Entry::logType).containsOnly("system");
    assertThat(messages)
        .extracting(Entry::message)
        .startsWith("Job state is now JOB_STATE_RUNNING.")
        .anyMatch(message -> message.matches("Worker \\S+ started on .*"))
        .anyMatch(message -> message.matches("Executing operation .*Talk.*"))
        .anyMatch(message -> message.matches("Finished operation .*Talk.*"))
        .endsWith("Job state is now JOB_STATE_DONE.");
    assertThat(talkative.err())
        .contains("Z: Executing operation", "Z: Job state is now JOB_STATE_DONE.");
  }

  @Test
  void eachWorkerSaysHowItStarted() {
    assertThat(server.entries(job, "worker-startup"))
        .allMatch(entry -> entry.logType().equals("supportability"))
        .anyMatch(entry -> entry.message().startsWith("JVM: "))
        .anyMatch(entry -> entry.message().startsWith("Class path: "));
  }

  @Test
  void aHostsFileIsFollowedOnce() {
    assertThat(server.entries(job, "kubelet"))
        .extracting(Entry::severity, Entry::message)
        .singleElement()
        .satisfies(entry -> assertThat(entry.toString()).contains("WARNING", "eviction manager"));
  }

  @Test
  void theQuotaThrottlesOnceKeepsErrorsAndCountsTheRest() {
    String id = server.run(engine(), 1, Flooding.class).succeeds().jobId();
    Map<String, List<String>> bySeverity =
        server.entries(id, "worker").stream()
            .collect(
                Collectors.groupingBy(
                    Entry::severity, Collectors.mapping(Entry::message, Collectors.toList())));

    assertThat(bySeverity.get("INFO")).hasSize(15_000);
    assertThat(bySeverity.get("ERROR")).hasSize(1000);
    assertThat(bySeverity.get("WARNING"))
        .singleElement()
        .asString()
        .matches(
            "Throttling logger worker\\. It used up its 30s quota for logs in only \\d+\\.\\d{3}s");
    assertThat(Server.list(server.job(id).path("heldBack")))
        .extracting(
            held -> held.path("step").asText(),
            held -> held.path("logger").asText(),
            held -> held.path("reason").asText(),
            held -> held.path("count").asLong())
        .containsExactlyInAnyOrder(
            tuple("Flood", "example.info", "THROTTLED", Flooding.INFOS - 15_000L),
            tuple("Flood", "example.error", "THROTTLED", Flooding.ERRORS - 1000L));
  }

  @Test
  void aLevelCanBeChangedWhileTheJobRuns() throws IOException {
    Path gates = Files.createDirectory(folder.resolve("gates"));
    try (Program run =
        server.run(engine(), 1, Gated.class, "--gates=" + gates, "--defaultWorkerLogLevel=info")) {
      String id = run.jobId();
      run.awaitWhileAlive(() -> server.messages(id, "worker").contains("round 0 line 0"));
      assertThat(server.messages(id, "worker")).doesNotContain("waiting");

      server.command("levels", id, "example=debug").succeeds();

      run.awaitWhileAlive(() -> server.messages(id, "worker").contains("waiting"));
      Files.createFile(gates.resolve("open-0"));
      run.succeeds();
    }
  }

  @Test
  void aFailureOfUserCodeIsLoggedUnderItsStepAndPassedUp() {
    Program run = server.run(engine(), 1, Failing.class);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains("taillight: The job failed: java.lang.IllegalStateException: " + Failing.MESSAGE);
    assertThat(server.job(run.jobId()).at("/job/state").asText()).isEqualTo("FAILED");
    assertThat(server.job(run.jobId()).path("error").asText()).contains(Failing.MESSAGE);
    checkErrorGroup(run.jobId());
    assertThat(server.entries(run.jobId(), "worker"))
        .anyMatch(entry ->
            entry.step().equals("Break") && entry.field("exception").contains(Failing.MESSAGE));
    assertThat(server.entries(run.jobId(), "job-message"))
        .anyMatch(entry ->
            entry.severity().equals("ERROR")
                && entry.message().startsWith("Error message from worker: ")
                && entry.message().contains(Failing.MESSAGE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"HALT", "OUT_OF_MEMORY"})
  void anErrorLoggedJustBeforeAWorkerDiesIsNotLost(Failing.How how) {
    try (Program run = server.run(dyingSettings(), Failing.class, "--how=" + how)) {
      String id = run.jobId();
      assertThat(run.status()).isNotZero();

      await()
          .atMost(Program.PATIENCE)
          .untilAsserted(() ->
              assertThat(server.entries(id, "worker"))
                  .filteredOn(entry -> entry.message().equals("last words"))
                  .extracting(Entry::step)
                  .containsExactly("Break"));
      checkDeath(id, how);
    }
  }

  /** The group is also that of a bare trace, from no engine and another build. */
  private void checkErrorGroup(String jobId) {
    long attempts =
        Server.list(server.job(jobId).path("stages")).stream()
            .flatMap(stage -> server.workItems(jobId, stage.path("id").asText()).stream())
            .filter(item -> item.path("state").asText().equals("FAILED"))
            .count();
    JsonNode groups = server.get("/api/errors?job=" + jobId).path("groups");
    assertThat(groups).as(groups::toString).hasSize(1);
    assertThat(groups.at("/0/title").asText())
        .isEqualTo("java.lang.IllegalStateException: " + Failing.MESSAGE);
    assertThat(groups.at("/0/frame").asText()).startsWith("example.Failing.process");
    assertThat(groups.at("/0/count").asLong()).isEqualTo(attempts).isPositive();

    server.post(
        "/v1beta1/projects/elsewhere/events:report",
        Map.of(
            "serviceContext",
            Map.of("service", "bare"),
            "message",
            "java.lang.IllegalStateException: order 99 has no price\n"
                + "\tat example.Failing.process(Failing.java:999)"));
    assertThat(server.get("/v1beta1/projects/elsewhere/groupStats").findValuesAsText("groupId"))
        .containsExactly(groups.at("/0/id").asText());
  }

  /** Options of {@code taillight run} for one small worker, and no second attempt. */
  abstract List<String> dyingSettings();

  /** Checks what the {@code system} log says of a worker that died this way. */
  void checkDeath(String jobId, Failing.How how) {
    assertThat(server.entries(jobId, "system"))
        .filteredOn(entry -> entry.severity().equals("ERROR"))
        .first()
        .satisfies(entry -> {
          assertThat(entry.message())
              .contains(
                  how == Failing.How.HALT
                      ? "exited with code " + Failing.HALT_CODE
                      : "ran out of memory");
          assertThat(entry.logType()).isEqualTo("system");
        });
  }

  String talkativeJob() {
    return job;
  }

  private Entry line(String message) {
    List<Entry> found = lines.stream().filter(entry -> entry.message().equals(message)).toList();
    assertThat(found).as(message).hasSize(1);
    return found.get(0);
  }
}
