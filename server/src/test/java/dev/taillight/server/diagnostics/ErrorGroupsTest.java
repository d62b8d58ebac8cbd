package dev.taillight.server.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.server.RunningServer;
import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ErrorGroupsTest extends ServerFixture {
  private static final String STATS = "/v1beta1/projects/local/groupStats";

  private final Sender driver = new Sender(Sender.JOB, "");
  private final Sender worker = new Sender(Sender.JOB, "w1");

  @Test
  void aFailureThatWorkerAndDriverReportCountsOnceAndTwoPlacesAreTwoGroups() {
    String trace = trace("Order 17 has no price", 9);
    server.report(
        worker.lines(
            thrown("1", trace),
            thrown("2", trace("Order 4 has no price", 9)),
            thrown("2", trace("The stock is gone", 15))));
    server.report(
        driver.lines(
            LogLine.jobMessage(Sender.START, Severity.ERROR, "Error message from worker: " + trace)
                .at("Read", "S0", "1", "")));

    JsonNode groups = groups("?job=job-1");

    assertThat(groups.findValuesAsText("count")).containsExactly("2", "1");
    assertThat(groups.at("/0/frame").asText()).isEqualTo("com.shop.Parse.process (Parse.java:9)");
    assertThat(groups.at("/0/steps")).isEqualTo(RunningServer.json("['Read']"));
    assertThat(server.entries("errorGroups.id=\"" + groups.at("/0/id").asText() + "\"")).hasSize(3);
  }

  @Test
  void theJobsOwnFailureIsNoFurtherOccurrence() {
    String trace = trace("No price", 9);
    server.report(worker.lines(thrown("1", trace)));
    server.report(
        driver.lines(
            LogLine.jobMessage(Sender.START, Severity.ERROR, "Error message from worker: " + trace),
            LogLine.jobMessage(Sender.START, Severity.ERROR, LogLine.JOB_FAILED + trace)));

    assertThat(groups("").findValuesAsText("count")).containsExactly("1");
  }

  @Test
  void aGroupOutlivesMovedLinesAndARestartAndReopensOnceResolved() throws Exception {
    server.report(
        worker.lines(
            thrown("1", trace("Order 17 has no price", 9)),
            thrown("1", trace("The stock is gone", 15))));
    String id = idOf("The stock is gone");
    set(id, "RESOLVED");
    server.restart();
    assertThat(
            server
                .get("/v1beta1/projects/local/groups/" + id)
                .ok()
                .path("resolutionStatus")
                .asText())
        .isEqualTo("RESOLVED");

    server.report(
        new Sender(new JobRef("job-2", "count", "local", "eu"), "w1")
            .lines(thrown("1", trace("The stock is gone", 9))));

    JsonNode group = server.get("/api/projects/local/errors/" + id).ok().path("group");
    assertThat(group.path("status").asText()).isEqualTo("OPEN");
    assertThat(group.path("jobs")).isEqualTo(RunningServer.json("{'job-1': 1, 'job-2': 1}"));
  }

  @Test
  void aGroupTellsWhenItsErrorsCameAndAKnownProblemHasItsGuide() {
    String error =
        "{'timestamp': '2023-11-14T22:13:%dZ', 'severity': 'ERROR', 'textPayload': 'Worker w1 ran"
            + " out of memory.'}";
    server.write("app", error.formatted(20), error.formatted(22), error.formatted(22));
    set(groups("").at("/0/id").asText(), "ACKNOWLEDGED");

    JsonNode group = groups("").get(0);

    assertThat(group.path("histogram")).isEqualTo(RunningServer.json("[1, 0, 2]"));
    assertThat(group.path("firstTime").asLong()).isEqualTo(Sender.START);
    assertThat(group.path("lastTime").asLong()).isEqualTo(Sender.START + 2000);
    assertThat(group.path("status").asText()).isEqualTo("ACKNOWLEDGED");
    assertThat(group.path("guide").asText()).isEqualTo("/guides/out-of-memory");
  }

  @Test
  void aMutedGroupIsHiddenAndStillCounted() {
    server.report(worker.lines(thrown("1", trace("No price", 9))));
    String id = idOf("No price");
    assertThat(server.send("PUT", "/api/projects/-/errors/" + id, "{'status': 'MUTED'}").invalid())
        .contains("Name the project");
    set(id, "MUTED");
    server.report(worker.lines(thrown("2", trace("No price", 9))));

    assertThat(groups("")).isEmpty();
    assertThat(server.get("/api/errors/byJob").ok()).isEmpty();
    assertThat(server.get(STATS).ok().has("errorGroupStats")).isFalse();
    assertThat(server.get(STATS + "?groupId=" + id).ok().at("/errorGroupStats/0/count").asText())
        .isEqualTo("2");
  }

  @Test
  void googlesApiReportsListsAndDeletesEvents() {
    String event =
        "{'eventTime': '2023-11-14T22:00:30Z', 'serviceContext': {'service': '%s'}, 'message':"
            + " 'Cart %d is empty', 'context': {'reportLocation': {'functionName': 'pay'}}}";
    List.of(event.formatted("shop", 1), event.formatted("shop", 2), event.formatted("Shop", 3))
        .forEach(each -> server.send("POST", "/v1beta1/projects/local/events:report", each).ok());

    JsonNode stats =
        server
            .get(
                STATS
                    + "?serviceFilter.service=shop&timeRange.period=PERIOD_1_HOUR&timedCountDuration=1800s&alignment=ALIGNMENT_EQUAL_ROUNDED")
            .ok()
            .at("/errorGroupStats/0");

    assertThat(stats.path("count").asText()).isEqualTo("2");
    assertThat(stats.at("/timedCounts/2"))
        .isEqualTo(
            RunningServer.json(
                "{'count': '2', 'startTime': '2023-11-14T22:00:00Z', 'endTime':"
                    + " '2023-11-14T22:30:00Z'}"));
    assertThat(
            server
                .get(
                    "/v1beta1/projects/local/events?groupId=" + stats.at("/group/groupId").asText())
                .ok()
                .findValuesAsText("functionName"))
        .containsExactly("pay", "pay", "pay");

    server.send("DELETE", "/v1beta1/projects/local/events", "").ok();

    assertThat(groups("")).isEmpty();
    assertThat(server.entries("")).hasSize(3);
  }

  @Test
  void anExcludedErrorIsInNoGroup() {
    server
        .send(
            "POST", "/v2/projects/local/exclusions", "{'name': 'all', 'filter': 'severity=ERROR'}")
        .ok();
    server.report(worker.lines(thrown("1", trace("No price", 9))));

    assertThat(groups("")).isEmpty();
  }

  private JsonNode groups(String query) {
    return server.get("/api/errors" + query).ok().path("groups");
  }

  private String idOf(String message) {
    return groups("")
        .valueStream()
        .filter(group -> group.path("message").asText().equals(message))
        .findAny()
        .orElseThrow()
        .path("id")
        .asText();
  }

  private void set(String id, String status) {
    server
        .send(
            "PUT", "/v1beta1/projects/local/groups/" + id, "{'resolutionStatus': '" + status + "'}")
        .ok();
  }

  private static String trace(String message, int line) {
    return "java.lang.IllegalStateException: %s\n\tat com.shop.Parse.process(Parse.java:%d)\n"
        .formatted(message, line);
  }

  private static LogLine thrown(String work, String trace) {
    return new LogLine(
        Sender.START * 1000,
        LogType.HARNESS,
        Severity.ERROR,
        "Task failed",
        trace,
        "Executor",
        "",
        "Read",
        "S0",
        work,
        "",
        Map.of(),
        null);
  }
}
