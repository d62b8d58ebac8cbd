package dev.taillight.server.routing;

import com.google.logging.v2.LifecycleState;
import com.google.logging.v2.LogBucket;
import com.google.protobuf.util.Timestamps;
import com.google.rpc.Code;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.document.DocumentStore;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Each parent's buckets. */
final class Buckets extends Register<LogBucket> {
  static final int DEFAULT_DAYS = 30;

  private static final Kind KIND = new Kind("bucket", "/locations/*/buckets/*", 100);
  private static final int REQUIRED_DAYS = 400;
  private static final int MOST_DAYS = 3650;
  private static final Duration UNDELETE_TIME = Duration.ofDays(7);

  private final Clock clock;

  Buckets(DocumentStore store, Clock clock) throws IOException {
    super(store, KIND, (_, document) -> LogBucket.parseFrom(document));
    this.clock = clock;
  }

  @Override
  String builtInName(String parent, String id) {
    return Names.globalBucket(parent, id);
  }

  @Override
  LogBucket builtIn(String parent, String id) {
    boolean required = id.equals(Names.REQUIRED);
    return LogBucket.newBuilder()
        .setName(builtInName(parent, id))
        .setDescription(required ? "Audit bucket" : "Default bucket")
        .setRetentionDays(required ? REQUIRED_DAYS : DEFAULT_DAYS)
        .setLocked(required)
        .setLifecycleState(LifecycleState.ACTIVE)
        .build();
  }

  @Override
  String nameIsTaken(String name) {
    return "The bucket %s exists, or was deleted in the last 7 days. Update or undelete it, or use another name."
        .formatted(name);
  }

  /** A deleted bucket is found for as long as it can be undeleted. */
  @Override
  Optional<LogBucket> find(String name) {
    return super.find(name)
        .filter(bucket ->
            isActive(bucket)
                || clock.millis() - Timestamps.toMillis(bucket.getUpdateTime())
                    < UNDELETE_TIME.toMillis());
  }

  LogBucket getActive(String name) {
    LogBucket bucket = get(name);
    if (!isActive(bucket)) {
      throw new ApiException(
          Code.FAILED_PRECONDITION,
          "The bucket %s was deleted. Undelete it first.".formatted(name));
    }
    return bucket;
  }

  /** The time before which a bucket keeps nothing. */
  Instant startOf(LogBucket bucket) {
    return clock.instant().minus(Duration.ofDays(bucket.getRetentionDays()));
  }

  LogBucket save(LogBucket.Builder changed) throws IOException {
    Names.requireDescription(changed.getDescription());
    if (changed.getRetentionDays() < 1 || changed.getRetentionDays() > MOST_DAYS) {
      throw ApiException.invalid(
          "retentionDays must be from 1 to 3650, not %d.".formatted(changed.getRetentionDays()));
    }
    LogBucket bucket = changed.setUpdateTime(Timestamps.fromMillis(clock.millis())).build();
    put(bucket.getName(), bucket, bucket);
    return bucket;
  }

  static boolean isActive(LogBucket bucket) {
    return bucket.getLifecycleState() == LifecycleState.ACTIVE;
  }
}
