package dev.taillight.server.google;

import com.google.dataflow.v1beta3.AutoscalingEvent;
import com.google.dataflow.v1beta3.JobMessage;
import com.google.dataflow.v1beta3.JobMessageImportance;
import com.google.dataflow.v1beta3.ListJobMessagesRequest;
import com.google.dataflow.v1beta3.ListJobMessagesResponse;
import com.google.dataflow.v1beta3.MessagesV1Beta3Grpc;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Worker;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.entry.Parents;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.search.Page;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The job messages of Dataflow v1b3, which are the entries of a job's {@code job-message} log. */
final class MessagesService {
  private final DataflowJobs jobs;
  private final EntrySearch search;

  MessagesService(DataflowJobs jobs, EntrySearch search) {
    this.jobs = jobs;
    this.search = search;
  }

  ServerServiceDefinition bind() {
    return new ServiceMethods(MessagesV1Beta3Grpc.getServiceDescriptor())
        .with(MessagesV1Beta3Grpc.getListJobMessagesMethod(), this::list)
        .bind();
  }

  private ListJobMessagesResponse list(ListJobMessagesRequest request) throws IOException {
    JobRef job =
        jobs.summary(request.getProjectId(), request.getLocation(), request.getJobId()).job();
    TimeSpan span =
        TimeSpan.of(
            request.hasStartTime() ? request.getStartTime() : null,
            request.hasEndTime() ? request.getEndTime() : null);
    String filter =
        "%s log_id(\"dataflow.googleapis.com/%s\") severity>=%s"
                .formatted(
                    EntrySearch.ofJob(job.id()),
                    LogType.JOB_MESSAGE.id(),
                    floorOf(request.getMinimumImportance()))
            + span.start().map(" timestamp>=\"%s\""::formatted).orElse("")
            + span.end().map(" timestamp<\"%s\""::formatted).orElse("");
    Page page =
        search.list(
            Parents.ALL, filter, "", Paging.size(request.getPageSize()), request.getPageToken());

    ListJobMessagesResponse.Builder response =
        ListJobMessagesResponse.newBuilder().setNextPageToken(page.nextPageToken());
    page.entries().forEach(entry -> response.addJobMessages(message(entry)));
    if (request.getPageToken().isEmpty()) {
      response.addAllAutoscalingEvents(
          jobs.read(
              request.getProjectId(),
              request.getLocation(),
              job.id(),
              tracked -> workerCounts(tracked.snapshot(), span)));
    }
    return response.build();
  }

  private static Severity floorOf(JobMessageImportance importance) {
    return switch (importance) {
      case JOB_MESSAGE_IMPORTANCE_UNKNOWN, JOB_MESSAGE_DEBUG -> Severity.DEFAULT;
      case JOB_MESSAGE_DETAILED -> Severity.DEBUG;
      case JOB_MESSAGE_BASIC -> Severity.INFO;
      case JOB_MESSAGE_WARNING -> Severity.WARNING;
      case JOB_MESSAGE_ERROR -> Severity.ERROR;
      case UNRECOGNIZED ->
          throw ApiException.invalid(
              "minimumImportance must be JOB_MESSAGE_ and one of DEBUG, DETAILED, BASIC, WARNING or"
                  + " ERROR.");
    };
  }

  private static JobMessageImportance importanceOf(Severity severity) {
    return switch (severity) {
      case DEFAULT -> JobMessageImportance.JOB_MESSAGE_DEBUG;
      case DEBUG -> JobMessageImportance.JOB_MESSAGE_DETAILED;
      case INFO, NOTICE -> JobMessageImportance.JOB_MESSAGE_BASIC;
      case WARNING -> JobMessageImportance.JOB_MESSAGE_WARNING;
      case ERROR, CRITICAL, ALERT, EMERGENCY -> JobMessageImportance.JOB_MESSAGE_ERROR;
    };
  }

  private static JobMessage message(LogEntry entry) {
    return JobMessage.newBuilder()
        .setId(entry.insertId())
        .setTime(EntryProtos.timestamp(entry.timestamp()))
        .setMessageText(Objects.requireNonNullElse(entry.textPayload(), ""))
        .setMessageImportance(importanceOf(entry.severity()))
        .build();
  }

  /** Engines tell when workers come and go, but not how many they aim for. */
  private static List<AutoscalingEvent> workerCounts(JobSnapshot job, TimeSpan span) {
    Map<Long, Integer> changes = new TreeMap<>();
    job.all(Worker.class)
        .forEach(worker -> {
          changes.merge(worker.startTime(), 1, Integer::sum);
          if (worker.endTime() > 0) {
            changes.merge(Math.max(worker.startTime(), worker.endTime()), -1, Integer::sum);
          }
        });
    List<AutoscalingEvent> events = new ArrayList<>();
    long workers = 0;
    for (Map.Entry<Long, Integer> change : changes.entrySet()) {
      workers += change.getValue();
      if (change.getValue() != 0 && span.contains(change.getKey())) {
        events.add(
            AutoscalingEvent.newBuilder()
                .setEventType(AutoscalingEvent.AutoscalingEventType.CURRENT_NUM_WORKERS_CHANGED)
                .setCurrentNumWorkers(workers)
                .setTime(TimeSpan.timestamp(change.getKey()))
                .build());
      }
    }
    return events;
  }
}
