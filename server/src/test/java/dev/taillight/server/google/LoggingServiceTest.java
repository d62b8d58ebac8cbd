package dev.taillight.server.google;

import static dev.taillight.server.RunningServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.api.MonitoredResource;
import com.google.logging.v2.ListLogEntriesRequest;
import com.google.logging.v2.ListLogEntriesResponse;
import com.google.logging.v2.ListMonitoredResourceDescriptorsRequest;
import com.google.logging.v2.LogEntry;
import com.google.logging.v2.LoggingServiceV2Grpc;
import com.google.logging.v2.WriteLogEntriesPartialErrors;
import com.google.logging.v2.WriteLogEntriesRequest;
import com.google.protobuf.Any;
import com.google.protobuf.Timestamp;
import dev.taillight.server.RunningServer;
import dev.taillight.server.ServerFixture;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoggingServiceTest extends ServerFixture {
  private static final String DEFAULTS =
      "'logName': 'projects/p/logs/app', 'resource': {'type': 'global'}";

  @Test
  void anEntryComesBackAsItWasWrittenAfterARestart() throws Exception {
    String entry =
        """
        {'logName': 'projects/p/logs/a%2Fb', 'resource': {'type': 'gce_instance', 'labels': {'zone': 'z'}},
         'timestamp': '2024-01-02T03:04:05.123456789Z', 'severity': 'NOTICE', 'insertId': 'i',
         'labels': {'k': 'é<😀'}, 'trace': 't', 'httpRequest': {'status': 404, 'latency': '1.500s'},
         'sourceLocation': {'line': '12'}, 'operation': {'id': 'o', 'first': true},
         'jsonPayload': {'n': 1.5, 'none': null, 'list': [true, 'x', {'deep': []}]}}
        """;
    String audit =
        "{'@type': 'type.googleapis.com/google.cloud.audit.AuditLog', 'methodName': 'm'}";
    assertThat(write("'entries': [" + entry + ", {'protoPayload': " + audit + "}]").ok())
        .isEqualTo(json("{}"));
    server.restart();

    ObjectNode stored = (ObjectNode) server.entries("").get(0);
    stored.remove("receiveTimestamp");
    assertThat((JsonNode) stored).isEqualTo(json(entry));
    assertThat(server.entries("").get(1).path("protoPayload")).isEqualTo(json(audit));
  }

  @Test
  void defaultsFillOnlyWhatAnEntryLacks() {
    Instant before = Instant.now();
    write(
            """
            'labels': {'a': 'default', 'b': 'default'}, 'entries': [
              {'textPayload': '', 'labels': {'a': 'own'}},
              {'logName': '/projects/q/logs/own', 'labels': {'long': '%s'}}]
            """
                .formatted("x".repeat(70_000)))
        .ok();

    JsonNode entries = server.entries("");
    assertThat(entries.findValuesAsText("logName"))
        .containsExactly("projects/p/logs/app", "projects/q/logs/own");
    assertThat(entries.at("/0/labels")).isEqualTo(json("{'a': 'own', 'b': 'default'}"));
    assertThat(entries.at("/0/textPayload").textValue()).isEmpty();
    assertThat(Instant.parse(entries.at("/0/timestamp").asText()))
        .isBetween(before, Instant.parse(entries.at("/0/receiveTimestamp").asText()));
    assertThat(entries.at("/1/labels/long").asText()).hasSize(65_536).endsWith("...");
    assertThat(list("'resourceNames': ['projects/q']").ok().path("entries")).hasSize(1);
    assertThat(
            list("'resourceNames': ['projects/p/locations/global/buckets/_Default/views/_AllLogs']")
                .ok()
                .path("entries"))
        .hasSize(1);
  }

  @Test
  void oneBadEntryStopsAWrite() {
    String labels =
        IntStream.range(0, 65).mapToObj(i -> "'k" + i + "': ''").collect(Collectors.joining(","));
    Map.of(
            "{'logName': 'app'}",
            "needs a logName",
            "{'logName': 'projects/p/logs/a/b'}",
            "%2F",
            "{'logName': 'projects/p/logs/a b'}",
            "log id",
            "{'resource': {}}",
            "needs a resource",
            "{'timestamp': '2999-01-01T00:00:00Z'}",
            "24 hours",
            "{'severity': 350}",
            "not a severity",
            "{'labels': {" + labels + "}}",
            "64 labels",
            "{'textPayload': '" + "x".repeat(300_000) + "'}",
            "256 KiB",
            "{'textPayload': 'a', 'jsonPayload': {}}",
            "malformed",
            "{'textPaylod': 'a'}",
            "textPaylod")
        .forEach((entry, words) ->
            assertThat(write("'entries': [{}, " + entry + "]").invalid()).contains(words));
    assertThat(server.send("POST", "/v2/entries:write", "{").invalid())
        .contains("not valid JSON", "column 2")
        .doesNotContain("Exception");
    assertThat(write("'entries': [{'jsonPayload': {'a': " + "[".repeat(100_000) + "}}]").invalid())
        .contains("limit")
        .hasSizeLessThan(1000);
    write("'dryRun': true, 'entries': [{}]").ok();
    assertThat(server.entries("")).isEmpty();
  }

  @Test
  void partialSuccessKeepsTheGoodEntriesAndNamesTheOthers() {
    RunningServer.Answer answer =
        write("'partialSuccess': true, 'entries': [{}, {'logName': 'x'}, {}]");
    assertThat(answer.invalid()).contains("Entry 1");
    assertThat(answer.json().at("/error/details/0/@type").asText())
        .endsWith("google.logging.v2.WriteLogEntriesPartialErrors");
    assertThat(answer.json().at("/error/details/0/logEntryErrors/1/code").asInt()).isEqualTo(3);
    assertThat(server.entries("")).hasSize(2);
    assertThat(
            write("'partialSuccess': true, 'entries': [{'logName': 'x'}]")
                .json()
                .path("error")
                .has("details"))
        .isFalse();
  }

  @Test
  void aBadListSaysWhatIsWrong() {
    String names = "'resourceNames': ['projects/p'], ";
    assertThat(list("").invalid()).contains("resourceNames");
    assertThat(list("'resourceNames': ['p']").invalid()).contains("projects/PROJECT");
    assertThat(list(names + "'pageSize': 1001").invalid()).contains("1000");
    assertThat(list(names + "'pageSize': -1").invalid()).contains("-1");
    assertThat(list(names + "'orderBy': 'é'").invalid()).contains("'é'");
    assertThat(list(names + "'pageToken': 'x'").invalid()).containsIgnoringCase("token");

    RunningServer.Answer answer = list(names + "'filter': 'severity=LOUD'");
    assertThat(answer.invalid()).contains("character 10", "LOUD");
    assertThat(answer.json().at("/error/details/0/reason").asText()).isEqualTo("UNKNOWN_SEVERITY");
    assertThat(answer.json().at("/error/details/0/metadata/end").asText()).isEqualTo("13");
  }

  @Test
  void aPageOfLargeEntriesEndsEarlyAndGoesOn() {
    String entries =
        String.join(",", Collections.nCopies(35, "{'textPayload': '" + "x".repeat(250_000) + "'}"));
    write("'entries': [" + entries + "]").ok();
    write("'entries': [" + entries + "]").ok();

    String all = "'resourceNames': ['projects/p'], 'pageSize': 1000";
    JsonNode first = list(all).ok();
    JsonNode second =
        list(all + ", 'pageToken': '" + first.path("nextPageToken").asText() + "'").ok();
    assertThat(List.of(first.path("entries").size(), second.path("entries").size()))
        .containsExactly(68, 2);
  }

  @Test
  void grpcWritesAndPagesInRequestOrder() {
    LoggingServiceV2Grpc.LoggingServiceV2BlockingStub logging =
        LoggingServiceV2Grpc.newBlockingStub(server.channel());
    List<String> texts = IntStream.range(0, 120).mapToObj(i -> "n" + i).toList();
    WriteLogEntriesRequest.Builder write = request();
    texts.forEach(text -> write.addEntriesBuilder().setTextPayload(text));
    logging.writeLogEntries(write.build());

    ListLogEntriesRequest.Builder list =
        ListLogEntriesRequest.newBuilder().addResourceNames("projects/p");
    List<String> read = new ArrayList<>();
    List<Integer> sizes = new ArrayList<>();
    do {
      ListLogEntriesResponse page = logging.listLogEntries(list.build());
      page.getEntriesList().forEach(entry -> read.add(entry.getTextPayload()));
      sizes.add(page.getEntriesCount());
      list.setPageToken(page.getNextPageToken());
    } while (!list.getPageToken().isEmpty());
    assertThat(read).isEqualTo(texts);
    assertThat(sizes).containsExactly(50, 50, 20);
    assertThat(
            logging
                .listLogEntries(list.setOrderBy("timestamp desc").build())
                .getEntries(0)
                .getTextPayload())
        .isEqualTo("n119");
    assertThatThrownBy(() ->
            logging.listMonitoredResourceDescriptors(
                ListMonitoredResourceDescriptorsRequest.getDefaultInstance()))
        .hasMessageStartingWith("UNIMPLEMENTED");
  }

  @Test
  void grpcCannotStoreWhatWouldSpoilLaterPages() throws Exception {
    LoggingServiceV2Grpc.LoggingServiceV2BlockingStub logging =
        LoggingServiceV2Grpc.newBlockingStub(server.channel());
    WriteLogEntriesRequest request =
        request()
            .setPartialSuccess(true)
            .addEntries(LogEntry.newBuilder().setJsonPayload(Structs.toStruct(nested(32))))
            .addEntries(LogEntry.newBuilder().setJsonPayload(Structs.toStruct(nested(33))))
            .addEntries(
                LogEntry.newBuilder().setJsonPayload(Structs.toStruct(Map.of("n", Double.NaN))))
            .addEntries(
                LogEntry.newBuilder()
                    .setProtoPayload(Any.newBuilder().setTypeUrl("x/unknown.Type")))
            .addEntries(
                LogEntry.newBuilder()
                    .setTimestamp(Timestamp.newBuilder().setSeconds(Long.MIN_VALUE)))
            .build();
    StatusRuntimeException failure =
        catchThrowableOfType(StatusRuntimeException.class, () -> logging.writeLogEntries(request));

    assertThat(
            StatusProto.fromThrowable(failure)
                .getDetails(0)
                .unpack(WriteLogEntriesPartialErrors.class)
                .getLogEntryErrorsMap())
        .containsOnlyKeys(1, 2, 3, 4);
    assertThat(
            logging
                .listLogEntries(
                    ListLogEntriesRequest.newBuilder().addResourceNames("projects/-").build())
                .getEntriesList())
        .hasSize(1);
    assertThat(server.entries("")).hasSize(1);
  }

  private static Map<String, Object> nested(int levels) {
    return Map.of("a", levels == 1 ? "leaf" : nested(levels - 1));
  }

  private static WriteLogEntriesRequest.Builder request() {
    return WriteLogEntriesRequest.newBuilder()
        .setLogName("projects/p/logs/app")
        .setResource(MonitoredResource.newBuilder().setType("global"));
  }

  private RunningServer.Answer write(String fields) {
    return server.send("POST", "/v2/entries:write?alt=json", "{" + DEFAULTS + ", " + fields + "}");
  }

  private RunningServer.Answer list(String fields) {
    return server.send("POST", "/v2/entries:list?alt=json", "{" + fields + "}");
  }
}
