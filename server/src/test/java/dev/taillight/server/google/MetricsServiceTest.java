package dev.taillight.server.google;

import static dev.taillight.model.job.ExecutionState.FAILED;
import static dev.taillight.model.job.ExecutionState.RUNNING;
import static dev.taillight.model.job.ExecutionState.SUCCEEDED;
import static dev.taillight.server.RunningServer.json;
import static dev.taillight.server.Sender.JOB;
import static dev.taillight.server.Sender.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.dataflow.v1beta3.GetJobExecutionDetailsRequest;
import com.google.dataflow.v1beta3.GetJobMetricsRequest;
import com.google.dataflow.v1beta3.GetStageExecutionDetailsRequest;
import com.google.dataflow.v1beta3.MetricUpdate;
import com.google.dataflow.v1beta3.MetricsV1Beta3Grpc;
import com.google.protobuf.util.Timestamps;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.Usage;
import dev.taillight.model.job.UserMetric;
import dev.taillight.model.job.UserMetric.Reading;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.job.WorkerHealth;
import dev.taillight.model.log.LogLevels;
import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetricsServiceTest extends ServerFixture {
  private static final String PATH = "/v1b3/projects/local/locations/eu/jobs/job-1";

  private final Sender driver = new Sender(JOB, "");

  /** On the Direct engine, where the server finds no stragglers beside those given here. */
  @BeforeEach
  void runJob() {
    server.report(
        driver
            .at(START + 20_000)
            .updates(
                submission(false),
                Sender.status(JobState.RUNNING, START),
                new Worker("w1", "h", 1, START, 0, ""),
                new Worker("w2", "h", 1, START, 0, ""),
                health("w1"),
                health("w2"),
                new Stage("S0", List.of("Read"), List.of(), 2, SUCCEEDED, START, START + 10_000),
                new WorkItem("a", "S0", 0, 0, "w1", FAILED, START, START + 1000),
                new WorkItem("b", "S0", 1, 0, "w2", SUCCEEDED, START, START + 9000),
                new WorkItem("c", "S0", 0, 1, "w1", SUCCEEDED, START + 1000, START + 2000),
                new Stage("S1", List.of("Save"), List.of("S0"), 1, RUNNING, START + 10_000, 0),
                new WorkItem("d", "S1", 0, 0, "w1", RUNNING, START + 10_000, 0),
                Progress.of("a", 500, 900, "Read"),
                Progress.of("b", 30, 9000, "Read"),
                Progress.of("c", 10, 1000, "Read"),
                new Progress(
                    "d",
                    10,
                    10_000,
                    "Save",
                    List.of(),
                    Map.of("Save", new Progress.StepWork(10_000, 10)),
                    new Progress.Input(0, 0, 0.25, ""),
                    Progress.Timing.NONE,
                    Usage.NONE,
                    null,
                    false),
                straggler("b"),
                straggler("c").withdraw(),
                new UserMetric(
                    "Save",
                    "shop",
                    "orders",
                    UserMetric.Kind.COUNTER,
                    Reading.of(5),
                    Reading.of(4),
                    START + 15_000),
                new UserMetric(
                    "Save",
                    "shop",
                    "size",
                    UserMetric.Kind.DISTRIBUTION,
                    new Reading(9, 2, 4, 5),
                    null,
                    START)));
  }

  @Test
  void aStageHasItsHistoryStragglersAndPredictedEnd() {
    JsonNode first = server.get(PATH + "/executionDetails?pageSize=1").ok();
    assertThat(first.at("/stages/0/progress"))
        .isEqualTo(
            json(
                """
                {'currentProgress': 1.0, 'dataPoints': [{'time': '2023-11-14T22:13:20Z'},
                  {'time': '2023-11-14T22:13:22Z', 'value': 0.5},
                  {'time': '2023-11-14T22:13:29Z', 'value': 1.0},
                  {'time': '2023-11-14T22:13:30Z', 'value': 1.0}]}
                """));
    assertThat(first.at("/stages/0/stragglerSummary"))
        .isEqualTo(
            json(
                """
                {'totalStragglerCount': '1', 'stragglerCauseCount': {'SLOW_WORKER': '1'},
                 'recentStragglers': [{'batchStraggler': {'startTime': '2023-11-14T22:13:26Z', 'causes': {
                   'SLOW_WORKER': {},
                   'HOT_KEY': {'hotKey': {'detectedHotKeys':
                     {'18446744073709551614': {'hotKeyAge': '3s'}}}}}}}]}
                """));

    JsonNode second =
        server
            .get(PATH + "/executionDetails?pageToken=" + first.path("nextPageToken").asText())
            .ok();
    assertThat(second.findValuesAsText("state")).containsExactly("EXECUTION_STATE_RUNNING");
    assertThat(second.at("/stages/0/endTime").asText()).isEqualTo("2023-11-14T22:14:10Z");
    assertThat(second.at("/stages/0/progress/currentProgress").asDouble()).isEqualTo(0.25);
    assertThat(second.has("nextPageToken")).isFalse();
  }

  @Test
  void theConsolesViewAgrees() {
    JsonNode job = server.get("/api/jobs/job-1").ok();
    assertThat(job.path("criticalPath")).isEqualTo(json("['S0', 'S1']"));
    assertThat(job.path("stages").findValuesAsText("stragglers")).containsExactly("1", "0");
    assertThat(job.at("/stages/1/predictedEndTime").asLong()).isEqualTo(START + 50_000);
    assertThat(job.at("/workers/0/health/cores").asInt()).isEqualTo(4);
    assertThat(
            server
                .get("/api/jobs/job-1/stages/S1/workItems")
                .ok()
                .at("/workItems/0/progress")
                .asDouble())
        .isEqualTo(0.25);
  }

  @Test
  void workItemsAreGroupedByWorkerAndPaged() {
    String stage = PATH + "/stages/S0/executionDetails";
    JsonNode all = server.get(stage).ok();
    assertThat(all.findValuesAsText("workerName")).containsExactly("w1", "w2");
    assertThat(all.findValuesAsText("taskId")).containsExactly("a", "c", "b");
    assertThat(all.findParents("stragglerInfo"))
        .extracting(item -> item.path("taskId").asText())
        .containsExactly("b");

    String token = server.get(stage + "?pageSize=2").ok().path("nextPageToken").asText();
    assertThat(server.get(stage + "?pageToken=" + token).ok().findValuesAsText("taskId"))
        .containsExactly("c");
    assertThat(
            server.get(stage + "?startTime=2023-11-14T22:13:21Z").ok().findValuesAsText("taskId"))
        .containsExactly("c");
    assertThat(server.get(stage + "?endTime=2023-11-14T22:13:21Z").ok().findValuesAsText("taskId"))
        .containsExactly("a", "b");
    assertThat(server.get(stage + "?pageToken=9").invalid()).contains("pageToken");
    assertThat(server.get(stage + "?pageSize=-1").invalid()).contains("pageSize");
    assertThat(server.get(PATH + "/messages?minimumImportance=WARNING").invalid())
        .contains("such as JOB_MESSAGE_WARNING");
    assertThat(server.get(stage + "?pageSize=x").invalid())
        .contains("pageSize must be a whole number");
    assertThat(server.get(stage.replace("S0", "S9")).error(404, "NOT_FOUND")).contains("S9");
  }

  @Test
  void aStreamingStageHasNoProgressOrEnd() {
    server.report(driver.updates(submission(true)));
    assertThat(server.get(PATH + "/executionDetails").ok().at("/stages/1").fieldNames())
        .toIterable()
        .contains("startTime")
        .doesNotContain("progress", "endTime");
  }

  @Test
  void metricsCountARetriedPartOnce() {
    assertThat(scalars(GetJobMetricsRequest.newBuilder()))
        .contains(
            "taillight StepElements [Read] 40",
            "taillight StepMillis [Read] 10000",
            "dataflow/v1b3 ElementCount [Read-out0-ElementCount, Read-out0] 40",
            "dataflow/v1b3 ElementCount [Shuffle-out0-ElementCount, Shuffle-out0] 10",
            "dataflow/v1b3 CurrentVcpuCount [] 4",
            "taillight WorkerGcMillis [] 12",
            "taillight StragglerCount [SLOW_WORKER] 1",
            "user orders [shop, Save] 4",
            "user orders [shop, Save, true] 5");
    assertThat(
            scalars(
                GetJobMetricsRequest.newBuilder()
                    .setStartTime(Timestamps.fromMillis(START + 15_000))))
        .contains("taillight StepElements [Save] 10", "user orders [shop, Save] 4")
        .noneMatch(metric -> metric.contains("Read"));
    assertThat(server.get("/v1b3/projects/local/jobs/job-1/metrics").ok().findValue("distribution"))
        .isEqualTo(json("{'count': 2.0, 'sum': 9.0, 'min': 4.0, 'max': 5.0, 'mean': 4.5}"));
    server.get(PATH.replace("/eu/", "/us/") + "/metrics").error(404, "NOT_FOUND");
  }

  @Test
  void grpcGivesTheSameDetails() {
    assertThat(
            client()
                .getJobExecutionDetails(
                    GetJobExecutionDetailsRequest.newBuilder()
                        .setProjectId("local")
                        .setJobId("job-1")
                        .build())
                .getStagesCount())
        .isEqualTo(2);
    assertThat(
            client()
                .getStageExecutionDetails(
                    GetStageExecutionDetailsRequest.newBuilder()
                        .setProjectId("local")
                        .setJobId("job-1")
                        .setStageId("S1")
                        .build())
                .getWorkers(0)
                .getWorkItems(0)
                .getEndTime())
        .isEqualTo(Timestamps.fromMillis(START + 50_000));
  }

  private MetricsV1Beta3Grpc.MetricsV1Beta3BlockingStub client() {
    return MetricsV1Beta3Grpc.newBlockingStub(server.channel());
  }

  private List<String> scalars(GetJobMetricsRequest.Builder request) {
    return client()
        .getJobMetrics(request.setProjectId("local").setJobId("job-1").build())
        .getMetricsList()
        .stream()
        .filter(MetricUpdate::hasScalar)
        .map(metric ->
            "%s %s %s %d"
                .formatted(
                    metric.getName().getOrigin(),
                    metric.getName().getName(),
                    new TreeMap<>(metric.getName().getContextMap()).values(),
                    (long) metric.getScalar().getNumberValue()))
        .toList();
  }

  private static Submission submission(boolean streaming) {
    return new Submission(
        START,
        "direct",
        "",
        "",
        streaming,
        List.of(
            new Step("Read", "Read", "", Step.Kind.READ, "", List.of()),
            new Step("Shuffle", "Shuffle", "", Step.Kind.RESHUFFLE, "", List.of("Read")),
            new Step("Save", "Save", "", Step.Kind.PAR_DO, "", List.of("Shuffle"))),
        Map.of(),
        LogLevels.DEFAULT);
  }

  private static WorkerHealth health(String worker) {
    return new WorkerHealth(worker, new Usage(1, 2, 3, 4, 5, 6, 7, 8, 9), 4, 10, 20);
  }

  private static Straggler straggler(String workItem) {
    return new Straggler(
        workItem,
        "S0",
        "w2",
        "Read",
        Straggler.Cause.SLOW_WORKER,
        List.of(Straggler.Cause.HOT_KEY),
        START + 6000,
        false,
        9000,
        9000,
        1000,
        7000,
        new Straggler.HotKey("fffffffffffffffe", 0.5, 20, ""),
        Map.of(),
        "",
        "",
        "",
        false);
  }
}
