package dev.taillight.server.google;

import com.google.api.MonitoredResource;
import com.google.devtools.clouderrorreporting.v1beta1.ErrorEvent;
import com.google.devtools.clouderrorreporting.v1beta1.ReportedErrorEvent;
import com.google.devtools.clouderrorreporting.v1beta1.ServiceContextFilter;
import com.google.logging.type.LogSeverity;
import com.google.logging.v2.WriteLogEntriesRequest;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Struct;
import com.google.protobuf.util.JsonFormat;
import dev.taillight.analysis.error.Fault;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Query;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Error Reporting's events as entries, and back. A job's service is its name, and its version its
 * id.
 */
final class ErrorEvents {
  private ErrorEvents() {}

  static WriteLogEntriesRequest writeOf(String project, ReportedErrorEvent event)
      throws IOException {
    if (event.getMessage().isEmpty() || event.getServiceContext().getService().isEmpty()) {
      throw ApiException.invalid("An event needs a message and a serviceContext with a service.");
    }
    Struct.Builder payload = Struct.newBuilder();
    JsonFormat.parser().merge(JsonFormat.printer().print(event), payload);
    payload.putAllFields(Structs.toStruct(Map.of("@type", Fault.REPORTED)).getFieldsMap());
    WriteLogEntriesRequest.Builder write =
        WriteLogEntriesRequest.newBuilder()
            .setLogName(
                "projects/"
                    + project
                    + "/logs/clouderrorreporting.googleapis.com%2Freported_errors")
            .setResource(
                MonitoredResource.newBuilder()
                    .setType("reported_errors")
                    .putLabels("project_id", project));
    com.google.logging.v2.LogEntry.Builder entry =
        write.addEntriesBuilder().setSeverity(LogSeverity.ERROR).setJsonPayload(payload);
    if (event.hasEventTime()) {
      entry.setTimestamp(event.getEventTime());
    }
    return write.build();
  }

  static ErrorEvent eventOf(LogEntry entry) {
    ErrorEvent.Builder event = ErrorEvent.newBuilder();
    Map<String, Object> own =
        new HashMap<>(Objects.requireNonNullElse(entry.jsonPayload(), Map.of()));
    own.keySet().retainAll(Set.of("serviceContext", "context"));
    try {
      JsonFormat.parser()
          .ignoringUnknownFields()
          .merge(JsonFormat.printer().print(Structs.toStruct(own)), event);
    } catch (InvalidProtocolBufferException _) {
      event.clear(); // The payload uses those keys for something else.
    }
    Map<String, String> labels = entry.resource().labels();
    if (!event.hasServiceContext()) {
      event
          .getServiceContextBuilder()
          .setService(labels.getOrDefault("job_name", ""))
          .setVersion(labels.getOrDefault("job_id", ""));
    }
    event.getServiceContextBuilder().setResourceType(entry.resource().type());
    return event
        .setEventTime(EntryProtos.timestamp(entry.timestamp()))
        .setMessage(Fault.textOf(entry))
        .build();
  }

  static String filterOf(ServiceContextFilter filter) {
    return exactly(
            filter.getService(), "resource.labels.job_name", "jsonPayload.serviceContext.service")
        + exactly(
            filter.getVersion(), "resource.labels.job_id", "jsonPayload.serviceContext.version")
        + exactly(filter.getResourceType(), "resource.type");
  }

  private static String exactly(String value, String... fields) {
    return value.isEmpty()
        ? ""
        : Stream.of(fields)
            .map(field -> field + "=~" + Query.quote("^" + Query.literalPattern(value) + "$"))
            .collect(Collectors.joining(" OR ", "(", ") "));
  }
}
