package dev.taillight.server.google;

import com.google.devtools.clouderrorreporting.v1beta1.ErrorGroup;
import com.google.devtools.clouderrorreporting.v1beta1.ErrorGroupServiceGrpc;
import com.google.devtools.clouderrorreporting.v1beta1.GetGroupRequest;
import com.google.devtools.clouderrorreporting.v1beta1.ResolutionStatus;
import com.google.devtools.clouderrorreporting.v1beta1.TrackingIssue;
import com.google.devtools.clouderrorreporting.v1beta1.UpdateGroupRequest;
import dev.taillight.server.diagnostics.ErrorGroups;
import dev.taillight.server.diagnostics.GroupName;
import dev.taillight.server.diagnostics.Resolution;
import dev.taillight.server.error.ApiException;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.util.List;

/** The statuses and tracking issues of Error Reporting v1beta1. */
final class ErrorGroupService {
  private final ErrorGroups groups;

  ErrorGroupService(ErrorGroups groups) {
    this.groups = groups;
  }

  ServerServiceDefinition bind() {
    return new ServiceMethods(ErrorGroupServiceGrpc.getServiceDescriptor())
        .with(ErrorGroupServiceGrpc.getGetGroupMethod(), this::get)
        .with(ErrorGroupServiceGrpc.getUpdateGroupMethod(), this::update)
        .bind();
  }

  ErrorGroup protoOf(GroupName name) throws IOException {
    return ErrorGroup.newBuilder()
        .setName(name.toString())
        .setGroupId(name.id())
        .setResolutionStatus(ResolutionStatus.valueOf(groups.resolutionOf(name).name()))
        .addAllTrackingIssues(
            groups.issuesOf(name).stream()
                .map(url -> TrackingIssue.newBuilder().setUrl(url).build())
                .toList())
        .build();
  }

  private ErrorGroup get(GetGroupRequest request) throws IOException {
    GroupName name = ErrorNames.groupOf(request.getGroupName());
    groups.require(name);
    return protoOf(name);
  }

  private ErrorGroup update(UpdateGroupRequest request) throws IOException {
    ErrorGroup given = request.getGroup();
    GroupName name = ErrorNames.groupOf(given.getName());
    groups.set(
        name,
        resolutionOf(given.getResolutionStatus()),
        given.getTrackingIssuesList().stream().map(TrackingIssue::getUrl).toList());
    return protoOf(name);
  }

  private static Resolution resolutionOf(ResolutionStatus status) {
    return switch (status) {
      case RESOLUTION_STATUS_UNSPECIFIED -> Resolution.OPEN;
      case UNRECOGNIZED ->
          throw ApiException.invalid(
              "resolutionStatus must be one of %s.".formatted(List.of(Resolution.values())));
      default -> Resolution.valueOf(status.name());
    };
  }
}
