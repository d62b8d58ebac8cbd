package dev.taillight.server.routing;

import com.google.logging.v2.LifecycleState;
import com.google.logging.v2.LogBucket;
import com.google.protobuf.FieldMask;
import com.google.protobuf.util.Timestamps;
import com.google.rpc.Code;
import dev.taillight.query.Query;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.util.List;

/** Makes, changes and deletes buckets, and empties logs, by Google's rules. */
public final class BucketEditor {
  private final Routing routing;
  private final Buckets buckets;

  public BucketEditor(Routing routing) {
    this.routing = routing;
    this.buckets = routing.buckets;
  }

  /** The location {@code -} stands for all. */
  public List<LogBucket> list(String location) {
    return buckets.of(Names.parentOf(Names.require(location, "/locations/*"))).stream()
        .filter(bucket -> location.endsWith("/-") || bucket.getName().startsWith(location + "/"))
        .toList();
  }

  public LogBucket get(String name) {
    return buckets.get(name);
  }

  public LogBucket create(String location, String id, LogBucket given) throws IOException {
    synchronized (routing) {
      Names.requireNew("a location", Names.idOf(Names.require(location, "/locations/*")));
      Names.requireNew("a bucket", id);
      String name = location + "/buckets/" + id;
      buckets.requireRoom(name);
      // An earlier bucket of this name may have left entries on disk.
      routing.marks.set(name, routing.entries.mark());
      routing.dropped.set(name, 0);
      return save(
          LogBucket.newBuilder()
              .setName(name)
              .setDescription(given.getDescription())
              .setRetentionDays(
                  given.getRetentionDays() == 0 ? Buckets.DEFAULT_DAYS : given.getRetentionDays())
              .setLocked(given.getLocked())
              .setLifecycleState(LifecycleState.ACTIVE)
              .setCreateTime(Timestamps.fromMillis(routing.clock.millis())));
    }
  }

  public LogBucket update(String name, LogBucket given, FieldMask mask) throws IOException {
    synchronized (routing) {
      LogBucket old = buckets.getActive(name);
      LogBucket.Builder bucket =
          Updates.apply(
              old.toBuilder(),
              given,
              mask.getPathsList(),
              List.of("retention_days", "description", "locked"));
      if (old.getLocked()
          && (!bucket.getLocked() || bucket.getRetentionDays() != old.getRetentionDays())) {
        throw new ApiException(
            Code.FAILED_PRECONDITION,
            "The bucket %s is locked, so its retention can never change.".formatted(name));
      }
      return save(bucket);
    }
  }

  public void delete(String name) throws IOException {
    synchronized (routing) {
      LogBucket bucket = buckets.getActive(name);
      if (Names.isBuiltIn(name)) {
        throw ApiException.invalid("The built-in buckets cannot be deleted.");
      }
      for (Sink sink : routing.sinks.saved()) {
        if (sink.target().equals(new Target(Target.Kind.BUCKET, name))) {
          throw new ApiException(
              Code.FAILED_PRECONDITION,
              "The sink %s sends to this bucket. Delete or change it first."
                  .formatted(sink.name()));
        }
      }
      if (bucket.getLocked() && routing.countIn(name, Query.ALL) > 0) {
        throw new ApiException(
            Code.FAILED_PRECONDITION,
            "The bucket is locked. It can be deleted once its entries have expired.");
      }
      save(bucket.toBuilder().setLifecycleState(LifecycleState.DELETE_REQUESTED));
    }
  }

  public void undelete(String name) throws IOException {
    synchronized (routing) {
      save(buckets.get(name).toBuilder().setLifecycleState(LifecycleState.ACTIVE));
    }
  }

  /** Empties a log in its parent's {@code _Default}. */
  public void deleteLog(String logName) throws IOException {
    synchronized (routing) {
      String parent = Names.parentOf(Names.require(logName, "/logs/.+"));
      String id =
          Retention.sameLog(logName.substring((parent + "/logs/").length())).replace("%2F", "/");
      LogBucket bucket = buckets.get(Names.globalBucket(parent, Names.DEFAULT));
      if (bucket.getLocked()) {
        throw new ApiException(
            Code.FAILED_PRECONDITION,
            "The bucket _Default is locked, so its entries stay until they expire.");
      }
      Query ofLog =
          Query.parse("source(%s) log_id(%s)".formatted(Query.quote(parent), Query.quote(id)));
      if (routing.countIn(bucket.getName(), ofLog) == 0) {
        throw ApiException.notFound("The log %s has no entries.".formatted(logName));
      }
      routing.marks.set(parent + "/logs/" + id.replace("/", "%2F"), routing.entries.mark());
      routing.changed();
    }
  }

  private LogBucket save(LogBucket.Builder bucket) throws IOException {
    LogBucket saved = buckets.save(bucket);
    routing.changed();
    return saved;
  }
}
