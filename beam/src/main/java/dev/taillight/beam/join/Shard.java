package dev.taillight.beam.join;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.join.RawUnionValue;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.joda.time.Instant;

/**
 * Adds a shard to each row's key. It depends on the row's bytes, and never on chance or on the
 * order of a bundle: Spark computes lost output again, and mixes it with what was read before.
 *
 * <p>Where a group takes its earliest or latest row's timestamp, as in SQL, each shard also gets a
 * marker with that of the rows which went to the others.
 */
final class Shard<K, V> extends DoFn<KV<K, V>, KV<KV<K, Integer>, RawUnionValue>> {
  /** Four digits in base 31. */
  static final int MOST = 31 * 31 * 31 * 31;

  private static final long serialVersionUID = 1;

  private final int side;
  private final int markerSide;
  private final Fingerprints<K, V> fingerprints;
  private final TimestampCombiner timestamps;
  private final PCollectionView<Spread> view;
  private final Map<KV<Long, BoundedWindow>, Long> copiesSeen = new HashMap<>();
  private final Map<KV<ByteBuffer, BoundedWindow>, Marker<K>> markers = new HashMap<>();

  private record Marker<K>(K key, int shards, Instant time) {}

  Shard(
      int side,
      int markerSide,
      Fingerprints<K, V> fingerprints,
      TimestampCombiner timestamps,
      PCollectionView<Spread> view) {
    this.side = side;
    this.markerSide = markerSide;
    this.fingerprints = fingerprints;
    this.timestamps = timestamps;
    this.view = view;
  }

  @StartBundle
  public void start() {
    copiesSeen.clear();
    markers.clear();
  }

  @ProcessElement
  public void process(ProcessContext context, BoundedWindow window) throws IOException {
    Spread spread = context.sideInput(view);
    K key = context.element().getKey();
    V value = context.element().getValue();
    RawUnionValue row = new RawUnionValue(side, value);
    byte[] keyBytes = spread.keys().isEmpty() ? null : fingerprints.bytesOf(key);
    long keyHash = keyBytes == null ? 0 : Fingerprints.ofKey(keyBytes);
    Spread.HotKey hot = spread.keys().get(keyHash);
    if (keyBytes == null || hot == null || hot.side() != side) {
      for (int shard = 0; shard < (hot == null ? 1 : hot.shards()); shard++) {
        context.output(inShard(shard, key, row));
      }
      return;
    }
    long hash = fingerprints.ofRow(keyHash, value).hash();
    // Equal rows are interchangeable, so they can take turns.
    long turn =
        spread.repeatedRows().contains(hash)
            ? copiesSeen.merge(KV.of(hash, window), 1L, Long::sum)
            : 0;
    context.output(inShard(Math.floorMod(hash + turn, hot.shards()), key, row));
    if (!timestamps.dependsOnlyOnWindow()) {
      markers.merge(
          KV.of(ByteBuffer.wrap(keyBytes), window),
          new Marker<>(key, hot.shards(), context.timestamp()),
          (first, next) ->
              new Marker<>(key, hot.shards(), timestamps.combine(first.time(), next.time())));
    }
  }

  @FinishBundle
  public void finish(FinishBundleContext context) {
    markers.forEach((place, marker) -> {
      for (int shard = 0; shard < marker.shards(); shard++) {
        context.output(
            inShard(shard, marker.key(), new RawUnionValue(markerSide, null)),
            marker.time(),
            place.getValue());
      }
    });
    markers.clear();
  }

  /**
   * Spark hashes a key's bytes as the digits of a number in base 31. With the shard last, in such
   * digits, a key's shards go to the parts in turn.
   */
  static <K> KV<KV<K, Integer>, RawUnionValue> inShard(int shard, K key, RawUnionValue row) {
    int digits = 0;
    for (int shift = 0, rest = shard; rest > 0; shift += 8, rest /= 31) {
      digits |= (rest % 31) << shift;
    }
    return KV.of(KV.of(key, digits), row);
  }
}
