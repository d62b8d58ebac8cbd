package dev.taillight.server.routing;

import static java.util.Objects.requireNonNull;

import com.google.rpc.Code;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.export.BigQueryDataset;
import dev.taillight.server.export.Destination;
import dev.taillight.server.export.ExportSettings;
import dev.taillight.server.export.FolderFiles;
import dev.taillight.server.export.HourlyFiles;
import dev.taillight.server.export.PubSubTopic;
import dev.taillight.server.export.StorageFiles;
import dev.taillight.store.entry.EntryStore;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Keeps one {@link Delivery} going for each sink that exports. */
public final class Exports implements AutoCloseable {
  private final EntryStore entries;
  private final Numbers marks;
  private final ExportSettings settings;
  private final Map<String, Delivery> deliveries = new ConcurrentHashMap<>();

  Exports(EntryStore entries, Numbers marks, ExportSettings settings) {
    this.entries = entries;
    this.marks = marks;
    this.settings = settings;
  }

  void follow(Collection<Sink> sinks) {
    Map<String, Sink> wanted =
        sinks.stream()
            .filter(sink -> sink.target().isExport())
            .collect(Collectors.toMap(Sink::name, sink -> sink));
    for (String name : names()) {
      Delivery delivery = requireNonNull(deliveries.get(name));
      if (!delivery.sink().equals(wanted.get(name))) {
        deliveries.remove(name);
        delivery.stop();
      }
    }
    wanted.forEach((name, sink) ->
        deliveries.computeIfAbsent(
            name, _ -> new Delivery(sink, () -> open(sink), entries, marks)));
  }

  void requirePossible(Target target) {
    if (target.kind() == Target.Kind.FOLDER && settings.root().isEmpty()) {
      throw new ApiException(Code.FAILED_PRECONDITION, ExportSettings.NO_ROOT);
    }
  }

  public Set<String> names() {
    return Set.copyOf(deliveries.keySet());
  }

  public long backlogOf(String sink) throws IOException {
    return entries.count(Retention.exportedBy(sink, marks.get(sink)));
  }

  public String errorOf(String sink) {
    return Optional.ofNullable(deliveries.get(sink)).map(Delivery::error).orElse("");
  }

  @Override
  public void close() {
    follow(List.of());
  }

  private Destination open(Sink sink) throws IOException {
    String name = sink.target().name();
    return switch (sink.target().kind()) {
      case FOLDER -> new HourlyFiles(new FolderFiles(settings, name));
      case STORAGE -> new HourlyFiles(new StorageFiles(settings, name));
      case BIGQUERY ->
          new BigQueryDataset(
              settings,
              name,
              sink.settings().getBigqueryOptions().getUsePartitionedTables(),
              sink.name());
      case PUBSUB -> new PubSubTopic(settings, name);
      case BUCKET, PROJECT -> throw new IllegalArgumentException(sink.name() + " exports nothing.");
    };
  }
}
