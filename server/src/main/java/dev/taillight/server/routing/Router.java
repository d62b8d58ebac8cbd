package dev.taillight.server.routing;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Filter;
import dev.taillight.query.Query;
import dev.taillight.server.diagnostics.GroupStamps;
import dev.taillight.store.block.Filed;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.wal.BatchId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Has every sink judge each entry, and stores the entry for those that take it. */
public final class Router {
  private final EntryStore store;
  private final Sinks sinks;
  private final Buckets buckets;
  private final Numbers dropped;
  private final GroupStamps stamps;
  private final LongAdder stored = new LongAdder();
  private final LongAdder excluded = new LongAdder();

  /**
   * A sink as it applies to one log.
   *
   * @param filter empty if the log's name alone lets its entries pass
   * @param start the time before which its bucket takes nothing
   * @param onward the lanes of the project that it sends to, if it does
   */
  private record Lane(
      Sink sink, Optional<Query> filter, String destination, Instant start, List<Lane> onward) {}

  Router(EntryStore store, Sinks sinks, Buckets buckets, Numbers dropped, GroupStamps stamps) {
    this.stamps = stamps;
    this.store = store;
    this.sinks = sinks;
    this.buckets = buckets;
    this.dropped = dropped;
  }

  /** Takes the id of a batch that may be sent again, and is then stored and counted once. */
  public void append(@Nullable BatchId batch, List<LogEntry> entries) throws IOException {
    Map<String, List<Lane>> lanesByLog = new HashMap<>();
    Map<String, Long> drops = new HashMap<>();
    List<Filed> filed = new ArrayList<>(entries.size());
    List<String> destinations = new ArrayList<>();
    for (LogEntry entry : entries) {
      destinations.clear();
      List<Lane> lanes =
          lanesByLog.computeIfAbsent(
              entry.logName(), log -> lanesOf(Names.parentOf(log), entry, true));
      if (!route(entry, lanes, destinations, drops)) {
        String job = entry.resource().labels().get("job_id");
        if (job != null && entry.resource().type().equals("dataflow_step")) {
          drops.merge(nameOfJob(job), 1L, Long::sum);
        }
      }
      if (!destinations.isEmpty()) {
        filed.add(
            new Filed(
                stamps.stamp(entry),
                destinations.size() == 1
                    ? destinations.getFirst()
                    : String.join(Retention.BETWEEN_NAMES, destinations)));
      }
    }
    if (store.append(batch, filed)) {
      drops.forEach(dropped::add);
      stored.add(filed.size());
      excluded.add((long) entries.size() - filed.size());
    }
  }

  /** How many of a job's entries no bucket took. */
  public long droppedOf(String jobId) {
    return dropped.get(nameOfJob(jobId));
  }

  public void forget(String jobId) throws IOException {
    dropped.remove(nameOfJob(jobId));
  }

  /** Since the server started. */
  public long stored() {
    return stored.sum();
  }

  /** How many entries nothing took, since the server started. */
  public long excluded() {
    return excluded.sum();
  }

  /** Says whether a bucket takes it. */
  private static boolean route(
      LogEntry entry, List<Lane> lanes, List<String> destinations, Map<String, Long> drops) {
    boolean held = false;
    for (Lane lane : lanes) {
      if (lane.filter().isPresent() && !lane.filter().get().matches(entry)) {
        continue;
      }
      String dropper = entry.timestamp().isBefore(lane.start()) ? lane.destination() : null;
      for (Map.Entry<String, Query> exclusion : lane.sink().exclusions().entrySet()) {
        if (exclusion.getValue().matches(entry)) {
          dropper = exclusion.getKey();
          break;
        }
      }
      if (dropper != null) {
        drops.merge(dropper, 1L, Long::sum);
      } else if (lane.sink().target().kind() == Target.Kind.PROJECT) {
        held |= route(entry, lane.onward(), destinations, drops);
      } else {
        held |= !lane.sink().target().isExport();
        if (!destinations.contains(lane.destination())) {
          destinations.add(lane.destination());
        }
      }
    }
    return held;
  }

  private List<Lane> lanesOf(String parent, LogEntry ofLog, boolean mayHop) {
    List<Lane> lanes = new ArrayList<>();
    for (Sink sink : sinks.of(parent)) {
      Target target = sink.target();
      boolean byName = sink.filter().filter().tests().allMatch(Filter.OnLogName.class::isInstance);
      boolean hops = target.kind() == Target.Kind.PROJECT;
      if (!sink.settings().getDisabled()
          && (!byName || sink.filter().matches(ofLog))
          && (mayHop || !hops)) {
        lanes.add(
            new Lane(
                sink,
                byName ? Optional.empty() : Optional.of(sink.filter()),
                target.isExport() ? sink.name() : target.name(),
                target.kind() == Target.Kind.BUCKET
                    ? buckets.find(target.name()).map(buckets::startOf).orElse(Instant.MAX)
                    : Instant.MIN,
                hops ? lanesOf(target.name(), ofLog, false) : List.of()));
      }
    }
    return lanes;
  }

  private static String nameOfJob(String id) {
    return "jobs/" + id;
  }
}
