package dev.taillight.beam.join;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.BigEndianIntegerCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGbkResultSchema;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple.TaggedKeyedPCollection;
import org.apache.beam.sdk.transforms.join.RawUnionValue;
import org.apache.beam.sdk.transforms.join.UnionCoder;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * A {@link CoGroupByKey} for joins, which gives a hot key as several groups. Each has some of one
 * side's rows and all rows of the others, so the groups' cross products add up to the key's.
 *
 * <p>That holds whatever keys are taken to be hot, so a poor sample costs only time.
 */
final class SpreadCoGroup<K>
    extends PTransform<KeyedPCollectionTuple<K>, PCollection<KV<K, CoGbkResult>>> {
  private static final long serialVersionUID = 1;

  private final transient Set<Integer> required;

  /**
   * Takes the sides that every joined row has. Only those can be spread: a group that lacked an
   * optional side's rows would be joined as if the key had none.
   */
  SpreadCoGroup(Set<Integer> required) {
    this.required = required;
  }

  /** Why several groups for a key could give another result than one; it completes "since". */
  static Optional<String> obstacleIn(Collection<? extends PCollection<?>> sides) {
    for (PCollection<?> side : sides) {
      WindowingStrategy<?, ?> windowing = side.getWindowingStrategy();
      if (side.isBounded() == PCollection.IsBounded.UNBOUNDED) {
        return Optional.of("its input is unbounded");
      } else if (!windowing.getWindowFn().isNonMerging()) {
        return Optional.of("its windows merge");
      } else if (!(windowing.getTrigger() instanceof DefaultTrigger)) {
        return Optional.of("its windows have a trigger");
      }
    }
    return Optional.empty();
  }

  static <K, V> KvCoder<K, V> coderOf(PCollection<KV<K, V>> side) {
    if (side.getCoder() instanceof KvCoder<K, V> coder) {
      return coder;
    }
    throw new IllegalArgumentException(
        "%s cannot be joined, since its coder is a %s. Set a KvCoder on it."
            .formatted(side.getName(), side.getCoder().getClass().getSimpleName()));
  }

  @Override
  public PCollection<KV<K, CoGbkResult>> expand(KeyedPCollectionTuple<K> input) {
    List<TaggedKeyedPCollection<K, ?>> sides = input.getKeyedCollections();
    // As CoGroupByKey does, this takes keys to be equal if the first side's coder makes them so.
    Coder<K> keys = input.getKeyCoder();

    List<PCollection<Tally>> samples = new ArrayList<>();
    for (int side = 0; side < sides.size(); side++) {
      if (required.contains(side)) {
        samples.add(sample(sides.get(side).getCollection(), side, keys));
      }
    }
    boolean windowed =
        !(sides.get(0).getCollection().getWindowingStrategy().getWindowFn()
            instanceof GlobalWindows);
    PCollectionView<Spread> spread =
        PCollectionList.of(samples)
            .apply("Samples", Flatten.pCollections())
            .apply("FindHotKeys", Combine.globally(new FindHotKeys(windowed)).asSingletonView());

    List<Coder<?>> values = new ArrayList<>();
    sides.forEach(side -> values.add(coderOf(side.getCollection()).getValueCoder()));
    List<Coder<?>> withMarkers = new ArrayList<>(values);
    withMarkers.add(VoidCoder.of());
    Coder<KV<KV<K, Integer>, RawUnionValue>> shardedRows =
        KvCoder.of(KvCoder.of(keys, BigEndianIntegerCoder.of()), UnionCoder.of(withMarkers));
    List<PCollection<KV<KV<K, Integer>, RawUnionValue>>> sharded = new ArrayList<>();
    for (int side = 0; side < sides.size(); side++) {
      sharded.add(
          shard(sides.get(side).getCollection(), side, sides.size(), keys, spread)
              .setCoder(shardedRows));
    }
    CoGbkResultSchema schema = input.getCoGbkResultSchema();
    return PCollectionList.of(sharded)
        .apply("Sides", Flatten.pCollections())
        .apply("Group", GroupByKey.create())
        .apply("Unshard", ParDo.of(new Unshard<K>(schema)))
        .setCoder(KvCoder.of(keys, CoGbkResult.CoGbkResultCoder.of(schema, UnionCoder.of(values))));
  }

  private static <K, V> PCollection<Tally> sample(
      PCollection<KV<K, V>> rows, int side, Coder<K> keys) {
    PCollection<KV<K, V>> inOneWindow =
        rows.getWindowingStrategy().getWindowFn() instanceof GlobalWindows
            ? rows
            : rows.apply("OneWindow" + side, Window.into(new GlobalWindows()));
    return inOneWindow
        .apply(
            "Sample" + side,
            ParDo.of(new Sample<>(side, new Fingerprints<>(keys, coderOf(rows).getValueCoder()))))
        .setCoder(SerializableCoder.of(Tally.class));
  }

  private static <K, V> PCollection<KV<KV<K, Integer>, RawUnionValue>> shard(
      PCollection<KV<K, V>> rows,
      int side,
      int sides,
      Coder<K> keys,
      PCollectionView<Spread> spread) {
    Shard<K, V> shard =
        new Shard<>(
            side,
            sides,
            new Fingerprints<>(keys, coderOf(rows).getValueCoder()),
            rows.getWindowingStrategy().getTimestampCombiner(),
            spread);
    return rows.apply("Shard" + side, ParDo.of(shard).withSideInputs(spread));
  }

  /** Gives a shard its key back, and leaves out its markers. */
  private static final class Unshard<K>
      extends DoFn<KV<KV<K, Integer>, Iterable<RawUnionValue>>, KV<K, CoGbkResult>> {
    private static final long serialVersionUID = 1;

    private final CoGbkResultSchema schema;

    Unshard(CoGbkResultSchema schema) {
      this.schema = schema;
    }

    @ProcessElement
    public void process(
        @Element KV<KV<K, Integer>, Iterable<RawUnionValue>> group,
        OutputReceiver<KV<K, CoGbkResult>> out) {
      Iterable<RawUnionValue> rows =
          () ->
              StreamSupport.stream(group.getValue().spliterator(), false)
                  .filter(row -> row.getUnionTag() < schema.size())
                  .iterator();
      out.output(KV.of(group.getKey().getKey(), new CoGbkResult(schema, rows)));
    }
  }
}
