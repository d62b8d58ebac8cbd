package dev.taillight.server.google;

import static dev.taillight.server.RunningServer.json;
import static dev.taillight.server.Sender.JOB;
import static dev.taillight.server.Sender.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.dataflow.v1beta3.GetJobRequest;
import com.google.dataflow.v1beta3.Job;
import com.google.dataflow.v1beta3.JobView;
import com.google.dataflow.v1beta3.JobsV1Beta3Grpc;
import com.google.dataflow.v1beta3.ListJobsRequest;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.Stage;
import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DataflowServiceTest extends ServerFixture {
  private static final String PROJECT = "/v1b3/projects/local";

  @BeforeEach
  void submitJobs() {
    Sender driver = new Sender(JOB, "");
    server.report(driver.running());
    server.report(
        driver.updates(
            new Stage(
                "S1",
                List.of("Sum/Group"),
                List.of("S0"),
                1,
                ExecutionState.SUCCEEDED,
                START,
                START + 1000)));
    server.report(
        new Sender(new JobRef("job-2", "other", "local", "us"), "")
            .last(Sender.submission(START + 1), Sender.status(JobState.UNKNOWN, START + 2)));
    server.report(
        new Sender(new JobRef("job-3", "count", "acme", "eu"), "").at(START + 2).running());
  }

  @Test
  void listsByProjectRegionStateAndName() {
    assertThat(ids(PROJECT + "/jobs:aggregated?alt=json")).containsExactly("job-2", "job-1");
    assertThat(ids(PROJECT + "/locations/eu/jobs")).containsExactly("job-1");
    assertThat(ids(PROJECT + "/jobs?filter=ACTIVE")).containsExactly("job-1");
    assertThat(ids(PROJECT + "/jobs?filter=TERMINATED")).containsExactly("job-2");
    assertThat(ids("/v1b3/projects/-/jobs?name=count")).containsExactly("job-3", "job-1");
    assertThat(server.get(PROJECT + "/jobs?filter=SOME").invalid()).contains("SOME");
    assertThat(server.get(PROJECT + "/jobs?pageToken=x").invalid()).contains("pageToken");

    JsonNode first = server.get(PROJECT + "/jobs?pageSize=1").ok();
    assertThat(first.at("/jobs/0/currentState").asText()).isEqualTo("JOB_STATE_UNKNOWN");
    JsonNode second =
        server
            .get(PROJECT + "/jobs?page_size=1&pageToken=" + first.path("nextPageToken").asText())
            .ok();
    assertThat(second.findValuesAsText("id")).containsExactly("job-1");
    assertThat(second.has("nextPageToken")).isFalse();
  }

  @Test
  void eachViewAddsToTheLast() {
    String job = PROJECT + "/locations/eu/jobs/job-1";
    assertThat(server.get(job).ok())
        .isEqualTo(
            json(
                """
                {'id': 'job-1', 'projectId': 'local', 'name': 'count', 'location': 'eu',
                 'type': 'JOB_TYPE_BATCH', 'currentState': 'JOB_STATE_RUNNING',
                 'currentStateTime': '2023-11-14T22:13:20Z', 'createTime': '2023-11-14T22:13:20Z',
                 'startTime': '2023-11-14T22:13:20Z'}
                """));

    JsonNode description = server.get(job + "?view=JOB_VIEW_DESCRIPTION").ok();
    JsonNode steps = description.at("/pipelineDescription/originalPipelineTransform");
    assertThat(steps.findValuesAsText("kind")).containsExactly("READ_KIND", "GROUP_BY_KEY_KIND");
    assertThat(steps.at("/1/inputCollectionName")).isEqualTo(steps.at("/0/outputCollectionName"));
    assertThat(description.at("/pipelineDescription/executionPipelineStage/0/prerequisiteStage"))
        .isEqualTo(json("['S0']"));
    assertThat(description.path("stageStates"))
        .isEqualTo(
            json(
                "[{'executionStageName': 'S1', 'executionStageState': 'JOB_STATE_DONE',"
                    + " 'currentStateTime': '2023-11-14T22:13:21Z'}]"));
    assertThat(description.has("environment")).isFalse();
    assertThat(
            server
                .get(job + "?view=JOB_VIEW_ALL")
                .ok()
                .at("/environment/sdkPipelineOptions/options/input")
                .asText())
        .isEqualTo("a.txt");

    assertThat(server.get(PROJECT + "/locations/us/jobs/job-1").error(404, "NOT_FOUND"))
        .contains("region 'eu'");
    server.get(PROJECT + "/jobs/job-9").error(404, "NOT_FOUND");
  }

  @Test
  void grpcGivesTheSameJobs() {
    JobsV1Beta3Grpc.JobsV1Beta3BlockingStub jobs =
        JobsV1Beta3Grpc.newBlockingStub(server.channel());
    ListJobsRequest list =
        ListJobsRequest.newBuilder().setProjectId("local").setLocation("us").build();
    assertThat(jobs.listJobs(list).getJobsList()).extracting(Job::getId).containsExactly("job-2");
    assertThat(jobs.aggregatedListJobs(list).getJobsList())
        .extracting(Job::getId)
        .containsExactly("job-2", "job-1");

    GetJobRequest.Builder get =
        GetJobRequest.newBuilder()
            .setProjectId("local")
            .setJobId("job-1")
            .setView(JobView.JOB_VIEW_ALL);
    assertThat(jobs.getJob(get.build()).getJobMetadata().getSdkVersion().getVersion())
        .isEqualTo("2.77.0");
    assertThatThrownBy(() -> jobs.getJob(get.setProjectId("acme").build()))
        .hasMessageStartingWith("NOT_FOUND");
  }

  private List<String> ids(String path) {
    return server.get(path).ok().findValuesAsText("id");
  }
}
