package dev.taillight.server.routing;

import com.google.common.base.Splitter;
import com.google.logging.v2.LogBucket;
import dev.taillight.query.Query;
import dev.taillight.store.block.Micros;
import dev.taillight.store.search.Question;
import dev.taillight.store.search.Reach;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Says which stored entries still count. An entry is stored once, with the names of its buckets and
 * of the sinks that export it. It can be found while one of those buckets holds it, and stays on
 * disk until they have all let go.
 */
public final class Retention {
  /** No name has an empty part. */
  static final String BETWEEN_NAMES = "//";

  private final Buckets buckets;
  private final Sinks sinks;

  /** By bucket, sink or log: the mark up to which it was made, has delivered, or was emptied. */
  private final Numbers marks;

  Retention(Buckets buckets, Sinks sinks, Numbers marks) {
    this.buckets = buckets;
    this.sinks = sinks;
    this.marks = marks;
  }

  /** What the buckets hold, of those that pass a test of a bucket's name and a log's parent. */
  public Reach held(BiPredicate<String, String> wanted) {
    return (destinations, logName) ->
        namesIn(destinations)
            .filter(name -> wanted.test(name, Names.parentOf(logName)))
            .flatMap(name -> buckets.find(name).filter(Buckets::isActive).stream())
            .map(bucket -> cutOf(bucket, logName))
            .toList();
  }

  /** The time before which a parent's default bucket keeps nothing. */
  public Instant defaultStartOf(String parent) {
    return buckets
        .find(Names.globalBucket(parent, Names.DEFAULT))
        .map(buckets::startOf)
        .orElse(Instant.MIN);
  }

  /** What a sink was given after a mark. */
  static Question exportedBy(String sink, long mark) {
    Reach reach =
        (destinations, _) ->
            namesIn(destinations).anyMatch(sink::equals)
                ? List.of(new Reach.Cut(Long.MIN_VALUE, mark))
                : List.of();
    return new Question("", reach, Query.ALL);
  }

  Reach kept() {
    return (destinations, logName) ->
        namesIn(destinations)
            .flatMap(name ->
                sinks.find(name).filter(sink -> sink.target().isExport()).isPresent()
                    ? Stream.of(new Reach.Cut(Long.MIN_VALUE, marks.get(name)))
                    : buckets.find(name).map(bucket -> cutOf(bucket, logName)).stream())
            .toList();
  }

  private Reach.Cut cutOf(LogBucket bucket, String logName) {
    boolean emptied =
        bucket.getName().equals(Names.globalBucket(Names.parentOf(logName), Names.DEFAULT));
    return new Reach.Cut(
        Micros.of(buckets.startOf(bucket)),
        Math.max(marks.get(bucket.getName()), emptied ? marks.get(sameLog(logName)) : 0));
  }

  /** One spelling of a log's name. */
  static String sameLog(String logName) {
    return logName.replace("%2f", "%2F");
  }

  private static Stream<String> namesIn(String destinations) {
    return Splitter.on(BETWEEN_NAMES).splitToStream(destinations);
  }
}
