package dev.taillight.server.diagnostics;

import dev.taillight.model.wire.Wire;
import dev.taillight.store.document.DocumentStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Each group's status and issue links, and up to when each project's errors were deleted. */
final class Statuses {
  private static final String STATUS = "status";
  private static final String DELETED = "deleted";

  private final DocumentStore store;
  private final Map<String, Status> byGroup = new ConcurrentHashMap<>();
  private final Map<String, Long> deleted;

  /** It was set at the entry store's {@code mark}. */
  record Status(Resolution resolution, List<String> issues, long mark) {}

  Statuses(DocumentStore store) throws IOException {
    this.store = store;
    this.deleted = new ConcurrentHashMap<>(store.numbers(DELETED));
    for (Map.Entry<String, byte[]> saved : store.documents(STATUS).entrySet()) {
      byGroup.put(saved.getKey(), Wire.decode(saved.getValue(), Status.class));
    }
  }

  Status of(GroupName group) {
    return byGroup.getOrDefault(group.toString(), new Status(Resolution.OPEN, List.of(), 0));
  }

  synchronized void set(GroupName group, Status status) throws IOException {
    store.put(STATUS, group.toString(), Wire.encode(status));
    byGroup.put(group.toString(), status);
  }

  Map<String, Long> deleted() {
    return deleted;
  }

  synchronized void deleteUpTo(String project, long mark) throws IOException {
    store.putNumbers(DELETED, Map.of(project, mark));
    deleted.put(project, mark);
  }

  long highestMark() {
    return Stream.concat(byGroup.values().stream().map(Status::mark), deleted.values().stream())
        .max(Long::compare)
        .orElse(0L);
  }
}
