package dev.taillight.server.google;

import com.google.dataflow.v1beta3.GetJobExecutionDetailsRequest;
import com.google.dataflow.v1beta3.GetJobMetricsRequest;
import com.google.dataflow.v1beta3.GetStageExecutionDetailsRequest;
import com.google.dataflow.v1beta3.JobExecutionDetails;
import com.google.dataflow.v1beta3.JobMetrics;
import com.google.dataflow.v1beta3.MetricsV1Beta3Grpc;
import com.google.dataflow.v1beta3.StageExecutionDetails;
import com.google.protobuf.util.Timestamps;
import dev.taillight.model.job.WorkItem;
import dev.taillight.server.job.StageWork;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;

/** The metrics and execution details of Dataflow v1b3. */
final class MetricsService {
  private final DataflowJobs jobs;

  MetricsService(DataflowJobs jobs) {
    this.jobs = jobs;
  }

  ServerServiceDefinition bind() {
    return new ServiceMethods(MetricsV1Beta3Grpc.getServiceDescriptor())
        .with(MetricsV1Beta3Grpc.getGetJobMetricsMethod(), this::metrics)
        .with(MetricsV1Beta3Grpc.getGetJobExecutionDetailsMethod(), this::stages)
        .with(MetricsV1Beta3Grpc.getGetStageExecutionDetailsMethod(), this::workItems)
        .bind();
  }

  private JobMetrics metrics(GetJobMetricsRequest request) throws IOException {
    TimeSpan span = TimeSpan.of(request.hasStartTime() ? request.getStartTime() : null, null);
    return jobs.read(
        request.getProjectId(),
        request.getLocation(),
        request.getJobId(),
        job ->
            JobMetrics.newBuilder()
                .setMetricTime(TimeSpan.timestamp(job.clock()))
                .addAllMetrics(
                    MetricProtos.ofJob(job).stream()
                        .filter(
                            metric -> span.contains(Timestamps.toMillis(metric.getUpdateTime())))
                        .toList())
                .build());
  }

  private JobExecutionDetails stages(GetJobExecutionDetailsRequest request) throws IOException {
    return jobs.read(
        request.getProjectId(),
        request.getLocation(),
        request.getJobId(),
        job -> {
          Paging.Slice<StageWork> page =
              Paging.slice(StageWork.allOf(job), request.getPageSize(), request.getPageToken());

          return JobExecutionDetails.newBuilder()
              .addAllStages(
                  page.items().stream()
                      .map(stage -> new ExecutionProtos(job.snapshot(), stage).summary())
                      .toList())
              .setNextPageToken(page.nextPageToken())
              .build();
        });
  }

  private StageExecutionDetails workItems(GetStageExecutionDetailsRequest request)
      throws IOException {
    TimeSpan span =
        TimeSpan.of(
            request.hasStartTime() ? request.getStartTime() : null,
            request.hasEndTime() ? request.getEndTime() : null);
    return jobs.read(
        request.getProjectId(),
        request.getLocation(),
        request.getJobId(),
        job -> {
          StageWork stage = StageWork.of(job, request.getStageId());
          Paging.Slice<WorkItem> page =
              Paging.slice(
                  stage.items(),
                  item -> span.contains(item.startTime()),
                  request.getPageSize(),
                  request.getPageToken());
          return StageExecutionDetails.newBuilder()
              .addAllWorkers(new ExecutionProtos(job.snapshot(), stage).byWorker(page.items()))
              .setNextPageToken(page.nextPageToken())
              .build();
        });
  }
}
