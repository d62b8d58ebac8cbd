package dev.taillight.server.google;

import com.google.devtools.clouderrorreporting.v1beta1.DeleteEventsRequest;
import com.google.devtools.clouderrorreporting.v1beta1.DeleteEventsResponse;
import com.google.devtools.clouderrorreporting.v1beta1.ErrorGroupOrder;
import com.google.devtools.clouderrorreporting.v1beta1.ErrorGroupStats;
import com.google.devtools.clouderrorreporting.v1beta1.ErrorStatsServiceGrpc;
import com.google.devtools.clouderrorreporting.v1beta1.ListEventsRequest;
import com.google.devtools.clouderrorreporting.v1beta1.ListEventsResponse;
import com.google.devtools.clouderrorreporting.v1beta1.ListGroupStatsRequest;
import com.google.devtools.clouderrorreporting.v1beta1.ListGroupStatsResponse;
import com.google.devtools.clouderrorreporting.v1beta1.QueryTimeRange;
import com.google.devtools.clouderrorreporting.v1beta1.ReportErrorEventRequest;
import com.google.devtools.clouderrorreporting.v1beta1.ReportErrorEventResponse;
import com.google.devtools.clouderrorreporting.v1beta1.ReportErrorsServiceGrpc;
import com.google.devtools.clouderrorreporting.v1beta1.TimedCountAlignment;
import com.google.protobuf.util.Durations;
import com.google.protobuf.util.Timestamps;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.diagnostics.Bins;
import dev.taillight.server.diagnostics.ErrorGroup;
import dev.taillight.server.diagnostics.ErrorGroups;
import dev.taillight.server.diagnostics.ErrorGroups.Scope;
import dev.taillight.server.diagnostics.GroupName;
import dev.taillight.server.diagnostics.Resolution;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.search.Page;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The events and statistics of Error Reporting v1beta1. */
final class ErrorService {
  private static final int DEFAULT_PAGE = 20;
  private static final int MOST_BINS = 2000;

  private final ErrorGroups groups;
  private final ErrorGroupService statuses;
  private final Routing routing;
  private final Clock clock;

  ErrorService(ErrorGroups groups, Routing routing, Clock clock) {
    this.groups = groups;
    this.statuses = new ErrorGroupService(groups);
    this.routing = routing;
    this.clock = clock;
  }

  List<ServerServiceDefinition> bind() {
    return List.of(
        new ServiceMethods(ErrorStatsServiceGrpc.getServiceDescriptor())
            .with(ErrorStatsServiceGrpc.getListGroupStatsMethod(), this::stats)
            .with(ErrorStatsServiceGrpc.getListEventsMethod(), this::events)
            .with(ErrorStatsServiceGrpc.getDeleteEventsMethod(), this::delete)
            .bind(),
        statuses.bind(),
        new ServiceMethods(ReportErrorsServiceGrpc.getServiceDescriptor())
            .with(ReportErrorsServiceGrpc.getReportErrorEventMethod(), this::report)
            .bind());
  }

  private ListGroupStatsResponse stats(ListGroupStatsRequest request) throws IOException {
    Scope scope =
        new Scope(
            ErrorNames.projectOf(request.getProjectName()),
            ErrorEvents.filterOf(request.getServiceFilter()));
    Bins bins = binsOf(request);
    List<ErrorGroup> chosen = new ArrayList<>();
    for (ErrorGroup group : groups.in(scope, bins)) {
      if (request.getGroupIdCount() > 0
          ? request.getGroupIdList().contains(group.name().id())
          : group.count() > 0 && groups.resolutionOf(group.name()) != Resolution.MUTED) {
        chosen.add(group);
      }
    }
    chosen.sort(
        orderOf(request.getOrder()).reversed().thenComparing(group -> group.name().toString()));
    Paging.Slice<ErrorGroup> page =
        Paging.slice(chosen, pageSizeOf(request.getPageSize()), request.getPageToken());
    ListGroupStatsResponse.Builder response =
        ListGroupStatsResponse.newBuilder()
            .setNextPageToken(page.nextPageToken())
            .setTimeRangeBegin(Timestamps.fromMillis(bins.from()));
    for (ErrorGroup group : page.items()) {
      response.addErrorGroupStats(statsOf(group, scope, bins));
    }
    return response.build();
  }

  private ErrorGroupStats statsOf(ErrorGroup group, Scope scope, Bins bins) throws IOException {
    ErrorGroupStats.Builder stats =
        ErrorGroupStats.newBuilder()
            .setGroup(statuses.protoOf(group.name()))
            .setCount(group.count())
            .setFirstSeenTime(Timestamps.fromMillis(group.firstTime()))
            .setLastSeenTime(Timestamps.fromMillis(group.lastTime()));
    for (int bin = 0; bin < bins.count(); bin++) {
      long start = bins.origin() + bin * bins.width();
      stats
          .addTimedCountsBuilder()
          .setCount(group.histogram().get(bin))
          .setStartTime(Timestamps.fromMillis(start))
          .setEndTime(Timestamps.fromMillis(start + bins.width()));
    }
    List<LogEntry> recent = groups.events(scope.only(group.name()), DEFAULT_PAGE, "").entries();
    recent.stream()
        .map(entry -> ErrorEvents.eventOf(entry).getServiceContext())
        .distinct()
        .forEach(stats::addAffectedServices);
    recent.stream().findFirst().map(ErrorEvents::eventOf).ifPresent(stats::setRepresentative);
    return stats
        .setNumAffectedServices(Math.max(group.byJob().size(), stats.getAffectedServicesCount()))
        .build();
  }

  private ListEventsResponse events(ListEventsRequest request) throws IOException {
    if (request.getGroupId().isEmpty()) {
      throw ApiException.invalid("groupId is required. groupStats lists the groups.");
    }
    Instant begin = Instant.ofEpochMilli(beginOf(request.getTimeRange()));
    // The period moves on between pages, so it is no part of the query that their tokens are tied
    // to.
    Scope scope =
        new Scope("", ErrorEvents.filterOf(request.getServiceFilter()))
            .only(
                new GroupName(
                    ErrorNames.projectOf(request.getProjectName()), request.getGroupId()));
    Page page =
        groups.events(
            scope, Paging.size(pageSizeOf(request.getPageSize())), request.getPageToken());
    List<LogEntry> within =
        page.entries().stream().filter(entry -> !entry.timestamp().isBefore(begin)).toList();
    return ListEventsResponse.newBuilder()
        .addAllErrorEvents(within.stream().map(ErrorEvents::eventOf).toList())
        .setNextPageToken(within.size() == page.entries().size() ? page.nextPageToken() : "")
        .setTimeRangeBegin(EntryProtos.timestamp(begin))
        .build();
  }

  private DeleteEventsResponse delete(DeleteEventsRequest request) throws IOException {
    groups.deleteAll(ErrorNames.ownProjectOf(request.getProjectName()));
    return DeleteEventsResponse.getDefaultInstance();
  }

  private ReportErrorEventResponse report(ReportErrorEventRequest request) throws IOException {
    new EntryWrite(
            ErrorEvents.writeOf(
                ErrorNames.ownProjectOf(request.getProjectName()), request.getEvent()))
        .sendTo(routing.router());
    return ReportErrorEventResponse.getDefaultInstance();
  }

  private Bins binsOf(ListGroupStatsRequest request) {
    long now = clock.millis();
    long from = beginOf(request.getTimeRange());
    if (!request.hasTimedCountDuration()) {
      return new Bins(from, from, Long.MAX_VALUE, 0);
    }
    long width =
        Durations.isValid(request.getTimedCountDuration())
            ? Durations.toMillis(request.getTimedCountDuration())
            : 0;
    if (width <= 0 || (now - from) / width > MOST_BINS) {
      throw ApiException.invalid(
          "timedCountDuration must be positive, and divide the period into at most %d parts."
              .formatted(MOST_BINS));
    }
    long edge =
        request.getAlignment() == TimedCountAlignment.ALIGNMENT_EQUAL_ROUNDED
            ? request.getAlignmentTime().getSeconds() * 1000
            : now;
    long origin = from - Math.floorMod(from - edge, width);
    return new Bins(from, origin, width, (int) Math.ceilDiv(now - origin, width));
  }

  private long beginOf(QueryTimeRange range) {
    Duration period =
        switch (range.getPeriod()) {
          case PERIOD_1_HOUR -> Duration.ofHours(1);
          case PERIOD_6_HOURS -> Duration.ofHours(6);
          case PERIOD_1_DAY -> Duration.ofDays(1);
          case PERIOD_1_WEEK -> Duration.ofDays(7);
          default -> Duration.ofDays(30);
        };
    return clock.millis() - period.toMillis();
  }

  private static Comparator<ErrorGroup> orderOf(ErrorGroupOrder order) {
    return Comparator.comparingLong(
        switch (order) {
          case LAST_SEEN_DESC -> ErrorGroup::lastTime;
          case CREATED_DESC -> ErrorGroup::firstTime;
          default -> ErrorGroup::count;
        });
  }

  private static int pageSizeOf(int asked) {
    return asked == 0 ? DEFAULT_PAGE : asked;
  }
}
