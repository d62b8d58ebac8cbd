package dev.taillight.server.google;

import static com.google.dataflow.v1beta3.JobState.JOB_STATE_CANCELLED;
import static com.google.dataflow.v1beta3.JobState.JOB_STATE_CANCELLING;

import com.google.dataflow.v1beta3.GetJobRequest;
import com.google.dataflow.v1beta3.Job;
import com.google.dataflow.v1beta3.JobsV1Beta3Grpc;
import com.google.dataflow.v1beta3.ListJobsRequest;
import com.google.dataflow.v1beta3.ListJobsResponse;
import com.google.dataflow.v1beta3.UpdateJobRequest;
import dev.taillight.model.job.JobState;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.job.JobControl;
import dev.taillight.store.job.JobCursor;
import dev.taillight.store.job.JobSelection;
import dev.taillight.store.job.JobStore;
import dev.taillight.store.job.JobSummary;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The jobs of Dataflow v1b3. */
final class DataflowService {
  private static final Pattern PAGE_TOKEN = Pattern.compile("(\\d{1,18})\\.([\\w-]+)");

  private final JobStore store;
  private final DataflowJobs jobs;
  private final JobControl control;

  DataflowService(JobStore store, DataflowJobs jobs, JobControl control) {
    this.control = control;
    this.store = store;
    this.jobs = jobs;
  }

  ServerServiceDefinition bind() {
    return new ServiceMethods(JobsV1Beta3Grpc.getServiceDescriptor())
        .with(JobsV1Beta3Grpc.getGetJobMethod(), this::get)
        .with(JobsV1Beta3Grpc.getUpdateJobMethod(), this::update)
        .with(JobsV1Beta3Grpc.getListJobsMethod(), this::list)
        .with(
            JobsV1Beta3Grpc.getAggregatedListJobsMethod(),
            request -> list(request.toBuilder().clearLocation().build()))
        .bind();
  }

  private Job get(GetJobRequest request) throws IOException {
    String project = request.getProjectId();
    String location = request.getLocation();
    String id = request.getJobId();
    return switch (request.getView()) {
      case JOB_VIEW_DESCRIPTION -> jobs.read(project, location, id, JobProtos::description);
      case JOB_VIEW_ALL -> jobs.read(project, location, id, JobProtos::all);
      case JOB_VIEW_SUMMARY, JOB_VIEW_UNKNOWN, UNRECOGNIZED ->
          JobProtos.summary(jobs.summary(project, location, id));
    };
  }

  private Job update(UpdateJobRequest request) throws IOException {
    JobSummary job =
        jobs.summary(request.getProjectId(), request.getLocation(), request.getJobId());
    if (request.getJob().getRequestedState() != JOB_STATE_CANCELLED) {
      throw ApiException.invalid(
          "A job can only be cancelled. Set requestedState to JOB_STATE_CANCELLED.");
    }
    control.cancel(job);
    return JobProtos.summary(job).toBuilder()
        .setRequestedState(JOB_STATE_CANCELLED)
        .setCurrentState(JOB_STATE_CANCELLING)
        .build();
  }

  private ListJobsResponse list(ListJobsRequest request) throws IOException {
    int size = Paging.size(request.getPageSize());
    JobSelection selection =
        new JobSelection(
            DataflowJobs.project(request.getProjectId()),
            request.getLocation(),
            request.getName(),
            states(request.getFilter()));
    List<JobSummary> found = store.list(selection, cursor(request.getPageToken()), size + 1);

    ListJobsResponse.Builder response = ListJobsResponse.newBuilder();
    found.stream().limit(size).map(JobProtos::summary).forEach(response::addJobs);
    if (found.size() > size) {
      JobCursor next = JobCursor.after(found.get(size - 1));
      response.setNextPageToken(next.createTime() + "." + next.id());
    }
    return response.build();
  }

  private static Set<JobState> states(ListJobsRequest.Filter filter) {
    return switch (filter) {
      case ACTIVE -> JobSelection.statesWhereActive(true);
      case TERMINATED -> JobSelection.statesWhereActive(false);
      case ALL, UNKNOWN, UNRECOGNIZED -> JobSelection.ALL.states();
    };
  }

  private static JobCursor cursor(String pageToken) {
    if (pageToken.isEmpty()) {
      return JobCursor.START;
    }
    Matcher token = PAGE_TOKEN.matcher(pageToken);
    if (!token.matches()) {
      throw ApiException.invalid("pageToken must be the nextPageToken of an earlier list of jobs.");
    }
    return new JobCursor(Long.parseLong(token.group(1)), token.group(2));
  }
}
