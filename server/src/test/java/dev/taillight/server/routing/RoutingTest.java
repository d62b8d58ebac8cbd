package dev.taillight.server.routing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import dev.taillight.server.RunningServer;
import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import dev.taillight.server.StartException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest extends ServerFixture {
  private static final String PROJECT = "/v2/projects/local";
  private static final String BUCKETS = PROJECT + "/locations/global/buckets";
  private static final String KEPT = "projects/local/locations/global/buckets/kept";

  @Test
  void anExcludedEntryIsCountedOnceAndStillReachesOtherSinks() throws StartException {
    makeBucketAndSink("severity<WARNING", 30);
    exclude("quiet", "severity<WARNING");
    Report report = new Sender(Sender.JOB, "w").lines(Sender.line("chatter"));
    server.report(report);
    server.report(report);
    server.write("app", "{'severity': 'ERROR', 'textPayload': 'trouble'}");
    server.restart();

    assertThat(messagesIn("projects/local/locations/global/buckets/_Default/views/_AllLogs"))
        .containsExactly("trouble");
    assertThat(messagesIn(KEPT + "/views/_AllLogs")).containsExactly("chatter");
    assertThat(messagesIn("projects/local")).containsExactly("chatter", "trouble");
    assertThat(server.routing().at("/sinks/0/exclusions/0/excluded").asInt()).isEqualTo(1);
  }

  @Test
  void aJobKnowsHowManyOfItsEntriesNoBucketTook() {
    exclude("all-info", "severity=INFO");
    server.report(new Sender(Sender.JOB, "w").lines(Sender.line("a"), Sender.line("b")));

    assertThat(server.entries("")).isEmpty();
    assertThat(server.get("/api/jobs/job-1/excluded").ok().path("count").asInt()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          severity<WARNING resource.labels.job_name!~"debug"                                  | true
          sample(insertId, 0.9)                                                               | true
          severity=DEBUG                                                                      | false
          jsonPayload.logger:kafka                                                            | false
          resource.type=gce_instance                                                          | false
          severity<WARNING NOT labels."dataflow.googleapis.com/log_type"=(system OR supportability) | false
          """)
  void anExclusionThatDropsTheSystemsOwnEntriesSaysSo(String filter, boolean warns) {
    RunningServer.Answer answer = exclude("x", filter);

    assertThat(answer.headers().firstValue("taillight-warning").isPresent()).isEqualTo(warns);
    assertThat(
            server
                .routing()
                .at("/sinks/0/exclusions/0/warning")
                .asText()
                .contains("drops system and supportability"))
        .isEqualTo(warns);
  }

  @ParameterizedTest
  @CsvSource({"system,system", "worker-startup,supportability"})
  void theWarningNamesWhatTheExcludedLogHolds(String log, String purpose) {
    RunningServer.Answer answer = exclude("x", "log_id(\"dataflow.googleapis.com/" + log + "\")");

    assertThat(answer.headers().firstValue("taillight-warning").orElse(""))
        .contains("drops " + purpose + " entries");
  }

  @Test
  void aDraftThatIsNoQueryIsRefusedWithItsPlace() {
    RunningServer.Answer answer =
        server.send("POST", "/api/projects/local/exclusionWarning", "{'filter': 'sevrity=INFO'}");

    assertThat(answer.invalid()).contains("Did you mean severity?");
    assertThat(answer.json().at("/error/details/0/metadata/end").asText()).isEqualTo("7");
  }

  @Test
  void eachBucketKeepsAnEntryForItsOwnTime() throws StartException {
    makeBucketAndSink("", 90);
    server.write(
        "app",
        "{'timestamp': '2023-11-14T00:00:00Z', 'textPayload': 'new'}",
        "{'timestamp': '2023-10-01T00:00:00Z', 'textPayload': 'old'}");
    assertThat(server.routing().at("/buckets/0/tooOld").asInt()).isEqualTo(1);

    server.restartAfter(Duration.ofDays(31));
    assertThat(messagesIn("projects/local/locations/global/buckets/_Default/views/_Default"))
        .isEmpty();
    assertThat(messagesIn("projects/local")).containsExactly("old", "new");

    server.send("PATCH", BUCKETS + "/kept?updateMask=retentionDays", "{'retentionDays': 40}").ok();
    assertThat(messagesIn("projects/local")).containsExactly("new");
  }

  @Test
  void aDeletedBucketCanComeBackForAWeekAndANewOneOfItsNameIsEmpty() throws StartException {
    makeBucketAndSink("", 90);
    server.write("app", "{'textPayload': 'a'}");
    assertThat(server.send("DELETE", BUCKETS + "/kept", "").error(400, "FAILED_PRECONDITION"))
        .contains("sinks/keep");
    server.send("DELETE", PROJECT + "/sinks/keep", "").ok();
    server.send("DELETE", BUCKETS + "/kept", "").ok();
    server.send("POST", BUCKETS + "/kept:undelete", "{}").ok();
    assertThat(messagesIn(KEPT + "/views/_AllLogs")).containsExactly("a");

    server.send("DELETE", BUCKETS + "/kept", "").ok();
    server.send("POST", BUCKETS + "?bucketId=kept", "{}").error(409, "ALREADY_EXISTS");
    server.restartAfter(Duration.ofDays(8));
    server.send("POST", BUCKETS + "?bucketId=kept", "{}").ok();
    assertThat(messagesIn(KEPT + "/views/_AllLogs")).isEmpty();
  }

  @Test
  void deletingALogEmptiesItInDefaultAlone() {
    makeBucketAndSink("textPayload=both", 30);
    server.write("a%2Fb", "{'textPayload': 'gone'}", "{'textPayload': 'both'}");
    server.write("other", "{'textPayload': 'stays'}");
    assertThat(server.get(PROJECT + "/logs").ok().path("logNames"))
        .isEqualTo(
            RunningServer.json("['projects/local/logs/a%2Fb', 'projects/local/logs/other']"));

    server.send("DELETE", PROJECT + "/logs/a%2Fb", "").ok();
    server.send("DELETE", PROJECT + "/logs/a%2Fb", "").error(404, "NOT_FOUND");
    server.write("a%2Fb", "{'textPayload': 'later'}");

    assertThat(messagesIn("projects/local")).containsExactly("both", "stays", "later");
  }

  @Test
  void aProjectListsItsOwnSinksBesideTheBuiltInOnes() {
    makeBucketAndSink("", 30);
    String sink = "{'name': 'keep', 'destination': 'storage.googleapis.com/b', 'disabled': true}";
    server.send("POST", PROJECT + "-2/sinks", sink).ok();

    server.send("POST", PROJECT + "/sinks", sink).error(409, "ALREADY_EXISTS");
    assertThat(server.get(PROJECT + "/sinks").ok().findValuesAsText("name"))
        .containsExactly("_Default", "_Required", "keep");
  }

  @Test
  void anUpdateChangesOnlyTheNamedFieldsOfItsExclusion() {
    exclude("first", "severity=DEBUG");
    exclude("second", "severity=INFO");

    server
        .send(
            "PATCH",
            PROJECT + "/exclusions/second?updateMask=filter",
            "{'filter': 'severity=ERROR', 'disabled': true}")
        .ok();

    JsonNode exclusions = server.get(PROJECT + "/exclusions").ok();
    assertThat(exclusions.findValuesAsText("filter"))
        .containsExactly("severity=DEBUG", "severity=ERROR");
    assertThat(exclusions.findValues("disabled")).isEmpty();
  }

  @Test
  void aProjectRoutesWhatItIsSentOnceMore() {
    server
        .send(
            "POST",
            PROJECT + "/sinks",
            "{'name': 'there', 'destination': 'logging.googleapis.com/projects/hub'}")
        .ok();
    server
        .send(
            "POST",
            "/v2/projects/hub/sinks",
            "{'name': 'back', 'destination': 'logging.googleapis.com/projects/local'}")
        .ok();
    server.write("app", "{'textPayload': 'a'}");

    assertThat(messagesIn("projects/hub/locations/global/buckets/_Default/views/_AllLogs"))
        .containsExactly("a");
    assertThat(messagesIn("projects/-")).containsExactly("a");
  }

  @Test
  void auditEntriesGoToRequiredWhateverIsExcluded() {
    exclude("all", "severity>=DEFAULT");
    server.write("cloudaudit.googleapis.com%2Factivity", "{'textPayload': 'who'}");

    assertThat(messagesIn("projects/local/locations/global/buckets/_Required/views/_AllLogs"))
        .containsExactly("who");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          POST   | /sinks                        | {'name': '_x', 'destination': 'folder/a'}    | 400 | cannot name a sink
          POST   | /sinks                        | {'name': 'x', 'destination': 'folder/../a'}  | 400 | is not a destination
          POST   | /sinks                        | {'name': 'x', 'destination': 'folder/a'}     | 400 | --export-root
          POST   | /sinks                        | {'name': 'x', 'destination': 'logging.googleapis.com/projects/local/locations/global/buckets/no'} | 404 | no bucket
          POST   | /sinks                        | {'name': 'x', 'destination': 'storage.googleapis.com/b', 'filter': 'errorGroups.id=1'} | 400 | errorGroups
          POST   | /exclusions                   | {'name': 'x', 'filter': 'sevrity=INFO'}      | 400 | Did you mean severity?
          POST   | /exclusions                   | {'name': 'x', 'filter': ' -- nothing'}       | 400 | needs a filter
          DELETE | /exclusions/x                 | ``                                           | 404 | no exclusion
          DELETE | /sinks/_Default               | ``                                           | 400 | can be disabled
          PATCH  | /sinks/_Required?updateMask=disabled | {'disabled': true}                    | 400 | cannot be changed
          PATCH  | /sinks/_Default?updateMask=destination | {'destination': 'x/buckets/_Default'} | 400 | is not a destination
          PATCH  | /sinks/_Default?updateMask=name | {'name': 'y'}                              | 400 | updateMask must name
          PATCH  | /locations/global/buckets/_Default?updateMask=retentionDays | {'retentionDays': 3651} | 400 | from 1 to 3650
          PATCH  | /locations/global/buckets/_Required?updateMask=retentionDays | {'retentionDays': 1} | 400 | locked
          """)
  void aBadChangeIsRefusedWithItsCause(
      String method, String path, String body, int status, String cause) {
    JsonNode before = server.routing();
    RunningServer.Answer answer = server.send(method, PROJECT + path, body);

    assertThat(answer.status()).as(answer.body()).isEqualTo(status);
    assertThat(answer.json().at("/error/message").asText()).contains(cause);
    // The disk's free bytes are others' to change.
    for (String part : List.of("sinks", "buckets")) {
      assertThat(server.routing().path(part)).isEqualTo(before.path(part));
    }
  }

  private void makeBucketAndSink(String filter, int days) {
    server.send("POST", BUCKETS + "?bucketId=kept", "{'retentionDays': " + days + "}").ok();
    server
        .send(
            "POST",
            PROJECT + "/sinks",
            "{'name': 'keep', 'filter': '%s', 'destination': 'logging.googleapis.com/%s'}"
                .formatted(filter, KEPT))
        .ok();
  }

  private RunningServer.Answer exclude(String name, String filter) {
    RunningServer.Answer answer =
        server
            .call(
                "POST",
                PROJECT + "/exclusions",
                Wire.encode(Map.of("name", name, "filter", filter)))
            .join();
    answer.ok();
    return answer;
  }

  private List<String> messagesIn(String place) {
    List<String> messages = new ArrayList<>();
    server
        .send("POST", "/v2/entries:list", "{'resourceNames': ['" + place + "']}")
        .ok()
        .path("entries")
        .forEach(entry ->
            messages.add(
                entry.path("textPayload").asText(entry.at("/jsonPayload/message").asText())));
    return messages;
  }
}
