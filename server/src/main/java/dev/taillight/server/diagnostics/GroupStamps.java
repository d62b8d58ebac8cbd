package dev.taillight.server.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.Hashing;
import dev.taillight.analysis.error.Fault;
import dev.taillight.analysis.error.Frame;
import dev.taillight.analysis.error.Sites;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.wire.Wire;
import dev.taillight.store.document.DocumentStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives each error its group, as the field {@code errorGroups} of the entry that is stored. */
public final class GroupStamps {
  public static final String FIELD = "errorGroups";

  private static final String SITES = "sites";
  private static final int KINDS_IN_MEMORY = 2000;

  private final DocumentStore store;
  private final Cache<String, Known> byKind =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(KINDS_IN_MEMORY).build();

  private record Saved(List<Sites.Site> sites) {}

  private static final class Known {
    private final Sites sites;
    private List<Sites.Site> saved;

    Known(List<Sites.Site> saved) {
      this.sites = new Sites(saved);
      this.saved = saved;
    }
  }

  public GroupStamps(DocumentStore store) {
    this.store = store;
  }

  public LogEntry stamp(LogEntry entry) throws IOException {
    Optional<Fault> fault = Fault.in(entry);
    if (fault.isEmpty()) {
      return entry;
    }
    String kind = idOf(fault.get().kind());
    Optional<Frame> frame = fault.get().frame().filter(_ -> fault.get().problem().isEmpty());
    int site =
        frame.isEmpty()
            ? 0
            : siteOf(
                kind,
                entry.resource().labels().getOrDefault("job_id", ""),
                frame.get().line(),
                fault.get().message());
    Map<String, Object> fields = new HashMap<>(entry.otherFields());
    fields.put(FIELD, List.of(Map.of("id", site == 0 ? kind : idOf(kind + site))));
    return entry.withOtherFields(fields);
  }

  /** Only a bucket has the field. */
  public static LogEntry without(LogEntry entry) {
    if (!entry.otherFields().containsKey(FIELD)) {
      return entry;
    }
    Map<String, Object> fields = new HashMap<>(entry.otherFields());
    fields.remove(FIELD);
    return entry.withOtherFields(fields);
  }

  static Optional<String> groupOf(LogEntry entry) {
    return entry.otherFields().get(FIELD) instanceof List<?> groups
            && groups.getFirst() instanceof Map<?, ?> group
        ? Optional.of(String.valueOf(group.get("id")))
        : Optional.empty();
  }

  private synchronized int siteOf(String kind, String job, int line, String message)
      throws IOException {
    Known known = byKind.getIfPresent(kind);
    if (known == null) {
      Optional<byte[]> saved = store.document(SITES, kind);
      known =
          new Known(saved.isEmpty() ? List.of() : Wire.decode(saved.get(), Saved.class).sites());
      byKind.put(kind, known);
    }
    int number = known.sites.numberOf(job, line, message);
    if (!known.sites.all().equals(known.saved)) {
      store.put(SITES, kind, Wire.encode(new Saved(known.sites.all())));
      known.saved = known.sites.all();
    }
    return number;
  }

  private static String idOf(String text) {
    return Hashing.farmHashFingerprint64().hashString(text, UTF_8).toString();
  }
}
