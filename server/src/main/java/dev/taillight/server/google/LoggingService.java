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
  /**
   * A page ends with the entry that passes this size. Its JSON takes several times as much memory.
   */
  private static final int MAX_PAGE_BYTES = 16 << 20;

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
    long bytes = 0;
    for (LogEntry entry : page.entries()) {
      if (bytes > MAX_PAGE_BYTES) {
        // Only the store can make the token of a shorter page.
        return list(request.toBuilder().setPageSize(response.getEntriesCount()).build());
      }
      com.google.logging.v2.LogEntry proto = EntryProtos.toProto(entry);
      bytes += proto.getSerializedSize();
      response.addEntries(proto);
    }
    return response.setNextPageToken(page.nextPageToken()).build();
  }
}
