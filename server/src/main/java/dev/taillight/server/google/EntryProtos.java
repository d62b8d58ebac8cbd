package dev.taillight.server.google;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.api.MonitoredResource;
import com.google.cloud.audit.AuditLog;
import com.google.logging.v2.LogEntry;
import com.google.protobuf.Timestamp;
import com.google.protobuf.util.JsonFormat;
import com.google.protobuf.util.Timestamps;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import dev.taillight.server.diagnostics.GroupStamps;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Converts between Google's LogEntry message and the model's. */
final class EntryProtos {
  /** The types that a protoPayload can have. */
  static final JsonFormat.TypeRegistry PAYLOAD_TYPES =
      JsonFormat.TypeRegistry.newBuilder().add(AuditLog.getDescriptor()).build();

  static final JsonFormat.Parser PARSER = JsonFormat.parser().usingTypeRegistry(PAYLOAD_TYPES);

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final TypeReference<Map<String, Object>> FIELDS = new TypeReference<>() {};

  private EntryProtos() {}

  static dev.taillight.model.entry.LogEntry toModel(LogEntry proto) {
    return new dev.taillight.model.entry.LogEntry(
        proto.getLogName(),
        new Resource(proto.getResource().getType(), proto.getResource().getLabelsMap()),
        instant(proto.getTimestamp()),
        instant(proto.getReceiveTimestamp()),
        severity(proto.getSeverityValue()),
        proto.getInsertId(),
        proto.getLabelsMap(),
        proto.hasTextPayload() ? proto.getTextPayload() : null,
        proto.hasJsonPayload() ? Structs.toMap(proto.getJsonPayload()) : null,
        otherFields(proto));
  }

  static LogEntry toProto(dev.taillight.model.entry.LogEntry entry) throws IOException {
    LogEntry.Builder proto = LogEntry.newBuilder();
    // The published message lacks the field errorGroups.
    Map<String, Object> others = GroupStamps.without(entry).otherFields();
    if (!others.isEmpty()) {
      PARSER.merge(JSON.writeValueAsString(others), proto);
    }
    if (entry.textPayload() != null) {
      proto.setTextPayload(entry.textPayload());
    }
    if (entry.jsonPayload() != null) {
      proto.setJsonPayload(Structs.toStruct(entry.jsonPayload()));
    }
    return proto
        .setLogName(entry.logName())
        .setResource(
            MonitoredResource.newBuilder()
                .setType(entry.resource().type())
                .putAllLabels(entry.resource().labels()))
        .setTimestamp(timestamp(entry.timestamp()))
        .setReceiveTimestamp(timestamp(entry.receiveTimestamp()))
        .setSeverityValue(entry.severity().number())
        .setInsertId(entry.insertId())
        .putAllLabels(entry.labels())
        .build();
  }

  static Timestamp timestamp(Instant time) {
    return Timestamp.newBuilder()
        .setSeconds(time.getEpochSecond())
        .setNanos(time.getNano())
        .build();
  }

  private static Instant instant(Timestamp time) {
    if (!Timestamps.isValid(time)) {
      throw ApiException.invalid("The timestamp is not within the years 1 to 9999.");
    }
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }

  private static Severity severity(int number) {
    return Arrays.stream(Severity.values())
        .filter(severity -> severity.number() == number)
        .findFirst()
        .orElseThrow(() ->
            ApiException.invalid(
                "%d is not a severity. Use one of %s."
                    .formatted(number, List.of(Severity.values()))));
  }

  private static Map<String, Object> otherFields(LogEntry proto) {
    LogEntry rest =
        proto.toBuilder()
            .clearLogName()
            .clearResource()
            .clearTimestamp()
            .clearReceiveTimestamp()
            .clearSeverity()
            .clearInsertId()
            .clearLabels()
            .clearTextPayload()
            .clearJsonPayload()
            .build();
    if (rest.getSerializedSize() == 0) {
      return Map.of();
    }
    try {
      return JSON.readValue(
          JsonFormat.printer().usingTypeRegistry(PAYLOAD_TYPES).print(rest), FIELDS);
    } catch (IOException | IllegalArgumentException e) {
      throw ApiException.invalid("The entry has no JSON form: " + e.getMessage());
    }
  }
}
