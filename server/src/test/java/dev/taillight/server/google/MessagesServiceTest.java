package dev.taillight.server.google;

import static dev.taillight.server.Sender.JOB;
import static dev.taillight.server.Sender.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.dataflow.v1beta3.JobMessage;
import com.google.dataflow.v1beta3.JobMessageImportance;
import com.google.dataflow.v1beta3.ListJobMessagesRequest;
import com.google.dataflow.v1beta3.MessagesV1Beta3Grpc;
import com.google.protobuf.Timestamp;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.Worker;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MessagesServiceTest extends ServerFixture {
  private static final String MESSAGES = "/v1b3/projects/local/locations/eu/jobs/job-1/messages";

  @BeforeEach
  void runJobs() {
    Sender driver = new Sender(JOB, "");
    server.report(driver.running());
    server.report(
        driver.lines(
            message(3, Severity.ERROR),
            message(0, Severity.DEBUG),
            message(1, Severity.INFO),
            message(2, Severity.WARNING),
            Sender.line("no message")));
    server.report(
        driver.updates(
            new Worker("a", "h", 1, START, 0, ""),
            new Worker("b", "h", 1, START, START + 2000, "lost")));
    server.report(
        new Sender(new JobRef("job-2", "count", "local", "eu"), "")
            .lines(message(0, Severity.ERROR)));
  }

  @Test
  void importanceRisesByMeaningAndNotByNumber() {
    assertThat(
            server
                .get("/v1b3/projects/local/jobs/job-1/messages")
                .ok()
                .findValuesAsText("messageImportance"))
        .containsExactly(
            "JOB_MESSAGE_DETAILED",
            "JOB_MESSAGE_BASIC",
            "JOB_MESSAGE_WARNING",
            "JOB_MESSAGE_ERROR");
    assertThat(texts("?minimumImportance=JOB_MESSAGE_BASIC"))
        .containsExactly("at 1", "at 2", "at 3");
    assertThat(texts("?minimumImportance=JOB_MESSAGE_WARNING")).containsExactly("at 2", "at 3");
    assertThat(server.get(MESSAGES + "?minimumImportance=LOUD").invalid()).contains("LOUD");
  }

  @Test
  void theStartIsInclusiveAndTheEndExclusive() {
    String span = "?startTime=2023-11-14T22:13:21Z&endTime=2023-11-14T22:13:23Z";
    assertThat(texts(span)).containsExactly("at 1", "at 2");
    assertThat(server.get(MESSAGES + span).ok().findValuesAsText("currentNumWorkers"))
        .containsExactly("1");
    assertThat(server.get(MESSAGES + "?startTime=noon").invalid()).contains("noon");
  }

  @Test
  void pagesRepeatNothing() {
    JsonNode first = server.get(MESSAGES + "?pageSize=3").ok();
    assertThat(first.findValuesAsText("currentNumWorkers")).containsExactly("2", "1");
    JsonNode second =
        server.get(MESSAGES + "?pageToken=" + first.path("nextPageToken").asText()).ok();
    assertThat(second.findValuesAsText("messageText")).containsExactly("at 3");
    assertThat(second.fieldNames()).toIterable().containsExactly("jobMessages");
    assertThat(server.get(MESSAGES + "?pageToken=x").invalid()).contains("page token");
    server.get(MESSAGES.replace("/eu/", "/us/")).error(404, "NOT_FOUND");
  }

  @Test
  void grpcGivesTheSameMessages() {
    MessagesV1Beta3Grpc.MessagesV1Beta3BlockingStub client =
        MessagesV1Beta3Grpc.newBlockingStub(server.channel());
    ListJobMessagesRequest.Builder request =
        ListJobMessagesRequest.newBuilder()
            .setProjectId("local")
            .setJobId("job-1")
            .setMinimumImportance(JobMessageImportance.JOB_MESSAGE_ERROR);
    assertThat(client.listJobMessages(request.build()).getJobMessagesList())
        .extracting(JobMessage::getMessageText)
        .containsExactly("at 3");
    assertThatThrownBy(() ->
            client.listJobMessages(
                request.setEndTime(Timestamp.newBuilder().setSeconds(Long.MAX_VALUE)).build()))
        .hasMessageStartingWith("INVALID_ARGUMENT: endTime");
  }

  private List<String> texts(String parameters) {
    return server.get(MESSAGES + parameters).ok().findValuesAsText("messageText");
  }

  private static LogLine message(int second, Severity severity) {
    return LogLine.notice(
        START + second * 1000L, LogType.JOB_MESSAGE, LogPurpose.SYSTEM, severity, "at " + second);
  }
}
