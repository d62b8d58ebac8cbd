package dev.taillight.server.google;

import com.google.logging.v2.ConfigServiceV2Grpc;
import com.google.logging.v2.ListBucketsResponse;
import com.google.logging.v2.ListExclusionsResponse;
import com.google.logging.v2.ListSinksResponse;
import com.google.logging.v2.LogBucket;
import com.google.logging.v2.LogExclusion;
import com.google.logging.v2.LogSink;
import com.google.protobuf.Empty;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.taillight.server.routing.BucketEditor;
import dev.taillight.server.routing.ExclusionCheck;
import dev.taillight.server.routing.ExclusionEditor;
import dev.taillight.server.routing.Routing;
import dev.taillight.server.routing.SinkEditor;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sinks, exclusions and buckets of Cloud Logging v2. */
final class ConfigService {
  /** Google's messages have no field for a warning. */
  private static final String WARNING_HEADER = "taillight-warning";

  private static final Logger LOG = LoggerFactory.getLogger(ConfigService.class);

  private final SinkEditor sinks;
  private final ExclusionEditor exclusions;
  private final BucketEditor buckets;

  private interface Action {
    void run() throws IOException;
  }

  ConfigService(Routing routing) {
    sinks = new SinkEditor(routing);
    exclusions = new ExclusionEditor(sinks);
    buckets = new BucketEditor(routing);
  }

  ServerServiceDefinition bind() {
    return new ServiceMethods(ConfigServiceV2Grpc.getServiceDescriptor())
        .with(
            ConfigServiceV2Grpc.getListSinksMethod(),
            request -> {
              Paging.Slice<LogSink> page =
                  Paging.slice(
                      sinks.list(request.getParent()),
                      request.getPageSize(),
                      request.getPageToken());
              return ListSinksResponse.newBuilder()
                  .addAllSinks(page.items())
                  .setNextPageToken(page.nextPageToken())
                  .build();
            })
        .with(ConfigServiceV2Grpc.getGetSinkMethod(), request -> sinks.get(request.getSinkName()))
        .with(
            ConfigServiceV2Grpc.getCreateSinkMethod(),
            request -> sinks.create(request.getParent(), request.getSink()))
        .with(
            ConfigServiceV2Grpc.getUpdateSinkMethod(),
            request -> {
              LogSink sink =
                  sinks.update(request.getSinkName(), request.getSink(), request.getUpdateMask());
              if (request.getUpdateMask().getPathsList().contains("exclusions")) {
                sink.getExclusionsList()
                    .forEach(exclusion -> warnOf(request.getSinkName(), exclusion));
              }
              return sink;
            })
        .with(
            ConfigServiceV2Grpc.getDeleteSinkMethod(),
            request -> done(() -> sinks.delete(request.getSinkName())))
        .with(
            ConfigServiceV2Grpc.getListExclusionsMethod(),
            request -> {
              Paging.Slice<LogExclusion> page =
                  Paging.slice(
                      exclusions.list(request.getParent()),
                      request.getPageSize(),
                      request.getPageToken());
              return ListExclusionsResponse.newBuilder()
                  .addAllExclusions(page.items())
                  .setNextPageToken(page.nextPageToken())
                  .build();
            })
        .with(
            ConfigServiceV2Grpc.getGetExclusionMethod(),
            request -> exclusions.get(request.getName()))
        .with(
            ConfigServiceV2Grpc.getCreateExclusionMethod(),
            request ->
                warnOf(
                    ExclusionEditor.sinkOfParent(request.getParent()),
                    exclusions.create(request.getParent(), request.getExclusion())))
        .with(
            ConfigServiceV2Grpc.getUpdateExclusionMethod(),
            request ->
                warnOf(
                    ExclusionEditor.sinkOf(request.getName()),
                    exclusions.update(
                        request.getName(), request.getExclusion(), request.getUpdateMask())))
        .with(
            ConfigServiceV2Grpc.getDeleteExclusionMethod(),
            request -> done(() -> exclusions.delete(request.getName())))
        .with(
            ConfigServiceV2Grpc.getListBucketsMethod(),
            request -> {
              Paging.Slice<LogBucket> page =
                  Paging.slice(
                      buckets.list(request.getParent()),
                      request.getPageSize(),
                      request.getPageToken());
              return ListBucketsResponse.newBuilder()
                  .addAllBuckets(page.items())
                  .setNextPageToken(page.nextPageToken())
                  .build();
            })
        .with(ConfigServiceV2Grpc.getGetBucketMethod(), request -> buckets.get(request.getName()))
        .with(
            ConfigServiceV2Grpc.getCreateBucketMethod(),
            request ->
                buckets.create(request.getParent(), request.getBucketId(), request.getBucket()))
        .with(
            ConfigServiceV2Grpc.getUpdateBucketMethod(),
            request ->
                buckets.update(request.getName(), request.getBucket(), request.getUpdateMask()))
        .with(
            ConfigServiceV2Grpc.getDeleteBucketMethod(),
            request -> done(() -> buckets.delete(request.getName())))
        .with(
            ConfigServiceV2Grpc.getUndeleteBucketMethod(),
            request -> done(() -> buckets.undelete(request.getName())))
        .bind();
  }

  private static LogExclusion warnOf(String sink, LogExclusion exclusion) {
    String warning = ExclusionCheck.warningFor(sink, exclusion);
    if (!warning.isEmpty()) {
      // The name is only letters, digits and marks, and the warning is our own words.
      ServiceRequestContext.current()
          .addAdditionalResponseHeader(WARNING_HEADER, exclusion.getName() + ": " + warning);
      LOG.warn("Exclusion {}: {}", exclusion.getName(), warning);
    }
    return exclusion;
  }

  private static Empty done(Action action) throws IOException {
    action.run();
    return Empty.getDefaultInstance();
  }
}
