package dev.taillight.server.export;

import static dev.taillight.server.RunningServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import dev.taillight.server.RunningServer;
import dev.taillight.server.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  private static final String TIME = "'timestamp': '2023-11-14T10:20:30.123456789Z'";
  private static final String BIGQUERY = "bigquery.googleapis.com/projects/shop/datasets/logs";
  private static final String PUBSUB = "pubsub.googleapis.com/projects/shop/topics/logs";

  @TempDir Path data;
  @TempDir Path root;
  private StandIns google;
  private RunningServer server;

  @BeforeEach
  void start() throws IOException, StartException {
    google = new StandIns();
    server =
        new RunningServer(data, "", new ExportSettings(Optional.of(root), google.environment()));
  }

  @AfterEach
  void stop() {
    server.close();
    google.close();
  }

  @Test
  void aFolderGetsOnlyLaterEntriesAndNoneOutsideItself() throws IOException {
    server.write("app", "{'textPayload': 'before'}");
    sink("folder/out", "");
    server.write("..%2F..%2Fup", "{'textPayload': 'after', " + TIME + "}");
    awaitDelivered();

    try (Stream<Path> all = Files.walk(root)) {
      List<Path> files = all.filter(Files::isRegularFile).toList();
      assertThat(files).hasSize(1);
      assertThat(root.relativize(files.getFirst()).toString())
          .matches("out/_\\.\\./_\\.\\./up/2023/11/14/10:00:00_10:59:59_A0:\\d+\\.json");
      assertThat(json(Files.readString(files.getFirst())))
          .isEqualTo(server.entries("after").get(0));
    }
  }

  @Test
  void aLinkIsNotFollowed(@TempDir Path outside) throws IOException {
    Files.createSymbolicLink(root.resolve("out"), outside);
    sink("folder/out", "");
    server.write("app", "{'textPayload': 'a'}");

    patiently().until(() -> status().path("error").asText().contains("is a link"));
    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void anObjectIsNeverReplaced() throws IOException {
    Instant time = Instant.parse("2027-02-03T04:05:06Z");
    LogEntry entry =
        new LogEntry(
            "projects/p/logs/a%2Fb",
            new Resource("global", Map.of()),
            time,
            time,
            Severity.INFO,
            "i",
            Map.of(),
            "text",
            null,
            Map.of());
    for (int start = 0; start < 2; start++) {
      new HourlyFiles(new StorageFiles(ExportSettings.of(google.environment()), "bucket"))
          .deliver(List.of(entry, entry));
    }

    assertThat(google.objects)
        .containsOnlyKeys(
            "a/b/2027/02/03/04:00:00_04:59:59_S0.json", "a/b/2027/02/03/04:00:00_04:59:59_S1.json");
    assertThat(google.objects.values()).allMatch(content -> content.lines().count() == 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"storage.googleapis.com/bucket", BIGQUERY, PUBSUB})
  void entriesWaitThroughAnOutageAndARestartAndHoldNothingElseUp(String destination)
      throws StartException {
    google.down = true;
    sink(destination, "");
    server
        .send("POST", "/v2/projects/local/sinks", "{'name': 'zother', 'destination': 'folder/out'}")
        .ok();
    server.write(
        "app",
        IntStream.range(0, 1500)
            .mapToObj(n -> "{'textPayload': 'line " + n + "'}")
            .toArray(String[]::new));

    patiently().until(() -> status().path("error").asText().contains("Out of order"));
    patiently().until(() -> server.routing().at("/sinks/3/backlog").asInt() == 0);
    server.restart();
    assertThat(status().path("backlog").asInt()).isEqualTo(1500);

    google.down = false;
    awaitDelivered();
    long arrived =
        google.messages.size()
            + google.rows.values().stream().mapToLong(List::size).sum()
            + google.objects.values().stream().flatMap(String::lines).count();
    assertThat(arrived).isEqualTo(1500);
  }

  @Test
  void aMessageHasItsEntryAndItsTime() {
    sink(PUBSUB, "");
    server.write("app", "{'textPayload': 'a', " + TIME + "}");
    awaitDelivered();

    assertThat(json(google.messages.getFirst().getData().toStringUtf8()))
        .isEqualTo(server.entries("").get(0));
    assertThat(google.messages.getFirst().getAttributesMap())
        .isEqualTo(Map.of("logging.googleapis.com/timestamp", "2023-11-14T10:20:30.123456789Z"));
  }

  @Test
  void aTableGainsColumnsAndAnEntryOfAnotherTypeGoesToTheErrors() {
    sink(BIGQUERY, "");
    server.write(
        "my.app%2Fweb",
        "{'labels': {'a.b/Team': 'x'}, 'jsonPayload': {'userId': 7, '_none': null}, " + TIME + "}");
    awaitDelivered();
    server.write(
        "my.app%2Fweb",
        "{'insertId': 'odd', 'jsonPayload': {'userId': 'seven'}, " + TIME + "}",
        "{'jsonPayload': {'@type': 'type.googleapis.com/abc.Xyz', 'tags': [{'K': true}]}, "
            + TIME
            + "}");
    awaitDelivered();

    List<JsonNode> rows = google.rows.get("my_app_web_20231114");
    assertThat(rows).hasSize(2);
    assertThat(rows.get(0).path("timestamp").asText()).isEqualTo("2023-11-14T10:20:30.123456Z");
    assertThat(rows.get(0).path("labels")).isEqualTo(json("{'a_b_team': 'x'}"));
    assertThat(rows.get(0).path("jsonPayload")).isEqualTo(json("{'userid': 7}"));
    assertThat(rows.get(1).at("/jsonpayload_abc_xyz/tags")).isEqualTo(json("[{'k': true}]"));
    JsonNode error = google.rows.get("export_errors_20231114").getFirst();
    assertThat(error.path("schemaErrorDetail").asText())
        .isEqualTo("The field userid is STRING, and its column is FLOAT.");
    assertThat(json(error.path("logEntry").asText()))
        .isEqualTo(server.entries("insertId=odd").get(0));
  }

  @Test
  void aPartitionedTableHasNoDayInItsName() {
    sink(BIGQUERY, ", 'bigqueryOptions': {'usePartitionedTables': true}");
    server.write("app", "{'textPayload': 'a'}");
    awaitDelivered();

    assertThat(google.tables.get("app").at("/timePartitioning/field").asText())
        .isEqualTo("timestamp");
  }

  @Test
  void withoutCredentialsASinkSaysSoAndCallsNobody() throws StartException {
    server.close();
    server = new RunningServer(data, "");
    sink(PUBSUB, "");
    server.write("app", "{'textPayload': 'a'}");

    patiently()
        .until(() -> status().path("error").asText().contains("GOOGLE_APPLICATION_CREDENTIALS"));
    assertThat(status().path("backlog").asInt()).isEqualTo(1);
  }

  private void sink(String destination, String more) {
    server
        .send(
            "POST",
            "/v2/projects/local/sinks",
            "{'name': 'out', 'destination': '%s'%s}".formatted(destination, more))
        .ok();
  }

  private JsonNode status() {
    return server.routing().at("/sinks/2");
  }

  private void awaitDelivered() {
    patiently()
        .untilAsserted(
            () -> assertThat(status().path("backlog").asInt()).as("%s", status()).isZero());
  }

  private static ConditionFactory patiently() {
    return await().atMost(Duration.ofMinutes(1));
  }
}
