package dev.taillight.server.api;

import static dev.taillight.server.RunningServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.server.RunningServer;
import dev.taillight.server.ServerFixture;
import dev.taillight.server.StartException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EntryRoutesTest extends ServerFixture {
  @BeforeEach
  void writeFive() {
    server.write(
        "app",
        IntStream.range(0, 5)
            .mapToObj(n ->
                "{'timestamp': '2023-11-14T00:00:0%dZ', 'insertId': 'e%1$d', 'severity': '%s', 'jsonPayload': {'n': %d}}"
                    .formatted(n, n < 4 ? "INFO" : "ERROR", n % 2))
            .toArray(String[]::new));
  }

  @Test
  void aHistogramCountsBySeverityFromItsStartUntilBeforeItsEnd() {
    assertThat(
            ask(
                    "histogram",
                    "'start': '2023-11-14T00:00:01Z', 'end': '2023-11-14T00:00:05Z', 'bins': 2")
                .ok())
        .isEqualTo(
            json(
                """
                {'binMillis': 2000, 'bins': [{'start': '2023-11-14T00:00:01Z', 'counts': {'INFO': 2}},
                  {'start': '2023-11-14T00:00:03Z', 'counts': {'INFO': 1, 'ERROR': 1}}]}\
                """));
    assertThat(ask("histogram", "'bins': 1").ok().at("/bins/0/counts"))
        .isEqualTo(json("{'INFO': 4, 'ERROR': 1}"));
    assertThat(ask("histogram", "'filter': 'absent'").ok().path("bins")).isEmpty();
    assertThat(ask("histogram", "'start': 'noon'").invalid()).startsWith("start must be a time");
  }

  @Test
  void fieldsGiveTheirCommonestValues() {
    assertThat(
            ask("fields", "'fields': ['severity', 'jsonPayload.n'], 'limit': 1")
                .ok()
                .path("fields"))
        .isEqualTo(
            json(
                """
                [{'field': 'severity', 'values': [{'value': 'INFO', 'count': 4}], 'distinct': 2, 'complete': true},
                 {'field': 'jsonPayload.n', 'values': [{'value': '0', 'count': 3}], 'distinct': 2, 'complete': true}]\
                """));
    assertThat(ask("fields", "'fields': ['severty']").invalid()).contains("Did you mean severity?");
  }

  @Test
  void theLinesAroundAnEntryAreInOrder() {
    JsonNode around =
        ask("around", "'timestamp': '2023-11-14T00:00:03Z', 'insertId': 'e3', 'lines': 2").ok();

    assertThat(around.path("before").findValuesAsText("insertId")).containsExactly("e1", "e2");
    assertThat(around.path("from").findValuesAsText("insertId")).containsExactly("e3", "e4");
  }

  @Test
  void aTailGivesWhatArrivesHoweverOldItIsAndAsTheListingWould() throws StartException {
    JsonNode first = ask("tail", "'filter': ''").ok();
    server.write(
        "app",
        "{'timestamp': '2023-11-01T00:00:00.120Z', 'insertId': 'late', 'labels': {'a': 'b'},"
            + " 'trace': 't', 'jsonPayload': {'n': 1.5, 'z': null}}");
    server.restart();
    JsonNode second = ask("tail", "'after': '" + first.path("after").asText() + "'").ok();

    assertThat(first.path("entries")).isEmpty();
    assertThat(second.path("entries")).hasSize(1).isEqualTo(server.entries("insertId=late"));
    assertThat(ask("tail", "'after': '" + second.path("after").asText() + "'").ok().path("entries"))
        .isEmpty();
  }

  private RunningServer.Answer ask(String call, String fields) {
    return server.send(
        "POST", "/api/entries:" + call, "{'resourceNames': ['projects/local'], " + fields + "}");
  }
}
