package dev.taillight.server.google;

import com.google.logging.v2.ListLogEntriesRequest;
import com.google.logging.v2.ListLogEntriesResponse;
import com.google.logging.v2.LoggingServiceV2Grpc;
import com.google.logging.v2.WriteLogEntriesRequest;
import com.google.logging.v2.WriteLogEntriesResponse;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.entry.Page;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;

/** Cloud Logging v2. */
final class LoggingService {
  private final EntryStore store;
  private final EntrySearch search;

  LoggingService(EntryStore store) {
    this.store = store;
    search = new EntrySearch(store);
  }

  ServerServiceDefinition bind() {
    return new UnaryMethods(LoggingServiceV2Grpc.getServiceDescriptor())
        .with(LoggingServiceV2Grpc.getWriteLogEntriesMethod(), this::write)
        .with(LoggingServiceV2Grpc.getListLogEntriesMethod(), this::list)
        .bind();
  }

  private WriteLogEntriesResponse write(WriteLogEntriesRequest request) throws IOException {
    new EntryWrite(request).storeIn(store);
    return WriteLogEntriesResponse.getDefaultInstance();
  }

  private ListLogEntriesResponse list(ListLogEntriesRequest request) throws IOException {
    Page page =
        search.list(
            request.getResourceNamesList(),
            request.getFilter(),
            request.getOrderBy(),
            request.getPageSize(),
            request.getPageToken());
    ListLogEntriesResponse.Builder response = ListLogEntriesResponse.newBuilder();
    for (LogEntry entry : page.entries()) {
      response.addEntries(EntryProtos.toProto(entry));
    }
    return response.setNextPageToken(page.nextPageToken()).build();
  }
}
