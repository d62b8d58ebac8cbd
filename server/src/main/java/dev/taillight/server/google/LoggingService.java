package dev.taillight.server.google;

import com.google.logging.v2.DeleteLogRequest;
import com.google.logging.v2.ListLogEntriesRequest;
import com.google.logging.v2.ListLogEntriesResponse;
import com.google.logging.v2.ListLogsRequest;
import com.google.logging.v2.ListLogsResponse;
import com.google.logging.v2.LoggingServiceV2Grpc;
import com.google.logging.v2.WriteLogEntriesRequest;
import com.google.logging.v2.WriteLogEntriesResponse;
import com.google.protobuf.Empty;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.routing.BucketEditor;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.search.Page;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;

/** The entries and logs of Cloud Logging v2. */
final class LoggingService {
  private final EntrySearch search;
  private final Routing routing;
  private final Tails tails;

  LoggingService(EntrySearch search, Routing routing, ScheduledExecutorService threads) {
    this.search = search;
    this.routing = routing;
    this.tails = new Tails(search, threads);
  }

  ServerServiceDefinition bind() {
    return new ServiceMethods(LoggingServiceV2Grpc.getServiceDescriptor())
        .with(LoggingServiceV2Grpc.getWriteLogEntriesMethod(), this::write)
        .with(LoggingServiceV2Grpc.getListLogEntriesMethod(), this::list)
        .with(LoggingServiceV2Grpc.getListLogsMethod(), this::listLogs)
        .with(LoggingServiceV2Grpc.getDeleteLogMethod(), this::deleteLog)
        .withStream(LoggingServiceV2Grpc.getTailLogEntriesMethod(), tails::begin)
        .bind();
  }

  WriteLogEntriesResponse write(WriteLogEntriesRequest request) throws IOException {
    new EntryWrite(request).sendTo(routing.router());
    return WriteLogEntriesResponse.getDefaultInstance();
  }

  Page page(ListLogEntriesRequest request) throws IOException {
    return search.list(
        request.getResourceNamesList(),
        request.getFilter(),
        request.getOrderBy(),
        request.getPageSize(),
        request.getPageToken());
  }

  private ListLogEntriesResponse list(ListLogEntriesRequest request) throws IOException {
    Page page = page(request);
    ListLogEntriesResponse.Builder response = ListLogEntriesResponse.newBuilder();
    for (LogEntry entry : page.entries()) {
      response.addEntries(EntryProtos.toProto(entry));
    }
    return response.setNextPageToken(page.nextPageToken()).build();
  }

  private ListLogsResponse listLogs(ListLogsRequest request) throws IOException {
    // Over REST, a view comes as the parent.
    List<String> places =
        request.getResourceNamesCount() > 0
            ? request.getResourceNamesList()
            : List.of(request.getParent());
    Paging.Slice<String> page =
        Paging.slice(search.logs(places), request.getPageSize(), request.getPageToken());
    return ListLogsResponse.newBuilder()
        .addAllLogNames(page.items())
        .setNextPageToken(page.nextPageToken())
        .build();
  }

  private Empty deleteLog(DeleteLogRequest request) throws IOException {
    new BucketEditor(routing).deleteLog(request.getLogName());
    return Empty.getDefaultInstance();
  }
}
