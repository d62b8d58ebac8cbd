package dev.taillight.server.routing;

import com.google.common.base.Splitter;
import com.google.logging.v2.LogBucket;
import com.google.logging.v2.LogSink;
import dev.taillight.query.Query;
import dev.taillight.store.entry.EntryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A parent's sinks and buckets with how each is doing, which Google's API cannot tell. */
public record RoutingView(
    List<SinkView> sinks,
    List<BucketView> buckets,
    List<String> damagedFiles,
    EntryStore.DiskUse disk) {
  /**
   * A sink and its state.
   *
   * @param backlog the entries that it has yet to export
   * @param error why its last delivery failed; empty if that succeeded
   */
  public record SinkView(
      String name,
      String destination,
      String filter,
      String description,
      boolean disabled,
      long backlog,
      String error,
      List<ExclusionView> exclusions) {}

  public record ExclusionView(
      String name,
      String filter,
      String description,
      boolean disabled,
      long excluded,
      String warning) {}

  /** {@code tooOld} counts the entries that were past its retention as they came. */
  public record BucketView(
      String name,
      String location,
      String description,
      int retentionDays,
      boolean locked,
      String state,
      long tooOld,
      long entries) {}

  public static RoutingView of(Routing routing, String parent) throws IOException {
    List<SinkView> sinks = new ArrayList<>();
    for (Sink sink : routing.sinks.of(Names.require(parent, ""))) {
      LogSink settings = sink.settings();
      sinks.add(
          new SinkView(
              settings.getName(),
              settings.getDestination(),
              settings.getFilter(),
              settings.getDescription(),
              settings.getDisabled(),
              sink.target().isExport() ? routing.exports.backlogOf(sink.name()) : 0,
              routing.exports.errorOf(sink.name()),
              settings.getExclusionsList().stream()
                  .map(each ->
                      new ExclusionView(
                          each.getName(),
                          each.getFilter(),
                          each.getDescription(),
                          each.getDisabled(),
                          routing.dropped.get(Sink.exclusionName(sink.name(), each)),
                          ExclusionCheck.warningFor(sink.name(), each)))
                  .toList()));
    }
    List<BucketView> buckets = new ArrayList<>();
    for (LogBucket bucket : routing.buckets.of(parent)) {
      buckets.add(
          new BucketView(
              Names.idOf(bucket.getName()),
              Splitter.on('/').splitToList(bucket.getName()).get(3),
              bucket.getDescription(),
              bucket.getRetentionDays(),
              bucket.getLocked(),
              bucket.getLifecycleState().name(),
              routing.dropped.get(bucket.getName()),
              routing.countIn(bucket.getName(), Query.ALL)));
    }
    return new RoutingView(
        sinks,
        buckets,
        routing.entries.damagedFiles().stream().map(Path::toString).toList(),
        routing.entries.diskUse());
  }
}
