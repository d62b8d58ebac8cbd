package dev.taillight.beam.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.BigEndianIntegerCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.join.RawUnionValue;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FanoutJoinTest {
  private static final TupleTag<Integer> LEFT = new TupleTag<>("left");
  private static final TupleTag<Integer> RIGHT = new TupleTag<>("right");
  private static final KvCoder<String, Integer> ROWS =
      KvCoder.of(NullableCoder.of(StringUtf8Coder.of()), VarIntCoder.of());
  private static final Duration TEN = Duration.millis(10);

  enum Windowing {
    GLOBAL,
    FIXED,
    SLIDING,
    SESSIONS,
    EARLIEST,
    LATEST,
    TRIGGERED;

    Window<KV<String, Integer>> transform() {
      return switch (this) {
        case GLOBAL -> Window.into(new GlobalWindows());
        case FIXED -> Window.into(FixedWindows.of(TEN));
        case SLIDING -> Window.into(SlidingWindows.of(TEN.multipliedBy(2)).every(TEN));
        case SESSIONS -> Window.into(Sessions.withGapDuration(Duration.millis(2)));
        case EARLIEST -> FIXED.transform().withTimestampCombiner(TimestampCombiner.EARLIEST);
        case LATEST -> GLOBAL.transform().withTimestampCombiner(TimestampCombiner.LATEST);
        case TRIGGERED ->
            GLOBAL
                .transform()
                .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(9)))
                .discardingFiredPanes();
      };
    }
  }

  @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
  void itGivesWhatThePlainJoinGives(
      @ForAll("rows") List<TimestampedValue<KV<String, Integer>>> leftRows,
      @ForAll("rows") List<TimestampedValue<KV<String, Integer>>> rightRows,
      @ForAll("untriggered") Windowing windowing,
      @ForAll boolean outer) {
    Pipeline pipeline = Results.pipeline();
    PCollection<KV<String, Integer>> left = side(pipeline, leftRows, windowing);
    PCollection<KV<String, Integer>> right = side(pipeline, rightRows, windowing);
    Results<?> fanned =
        Results.of(left.apply(outer ? FanoutJoin.leftOuter(right) : FanoutJoin.inner(right)));
    Results<?> plain =
        Results.of(
            KeyedPCollectionTuple.of(LEFT, left)
                .and(RIGHT, right)
                .apply(CoGroupByKey.create())
                .apply(ParDo.of(new PlainJoin(outer))));
    pipeline.run().waitUntilFinish();

    assertThat(fanned.sorted()).isEqualTo(plain.sorted());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHotKeysRowsAreSpreadOnEitherSideEvenIfTheyAreAllEqual(boolean hotOnTheRight) {
    Pipeline pipeline = Results.pipeline();
    PCollection<KV<String, Integer>> many =
        side(pipeline, hot(400, hotOnTheRight ? 1 : 400), Windowing.GLOBAL);
    PCollection<KV<String, Integer>> one = side(pipeline, hot(1, 1), Windowing.GLOBAL);
    Results<?> groups =
        Results.of(
            KeyedPCollectionTuple.of(LEFT, hotOnTheRight ? one : many)
                .and(RIGHT, hotOnTheRight ? many : one)
                .apply(new SpreadCoGroup<>(Set.of(0, 1)))
                .apply(MapElements.into(TypeDescriptors.integers()).via(FanoutJoinTest::size)));
    pipeline.run().waitUntilFinish();

    List<Integer> sizes =
        groups.sorted().stream().map(line -> Integer.valueOf(line.split(" ")[0])).toList();
    assertThat(sizes).hasSize(100).allMatch(size -> size < 60);
    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(400 + 100);
  }

  @ParameterizedTest
  @CsvSource({"SESSIONS,its windows merge", "TRIGGERED,its windows have a trigger"})
  void whereSpreadingCouldChangeTheResultTheJobIsTold(Windowing windowing, String why) {
    Pipeline pipeline = Results.pipeline();
    side(pipeline, hot(1, 1), windowing)
        .apply("Match", FanoutJoin.inner(side(pipeline, hot(1, 1), windowing)));

    assertThat(SchemaJoins.fanOut(pipeline, false).plain())
        .singleElement()
        .asString()
        .startsWith("The join 'Match' is not fanned out, since " + why);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 31, 62, 200})
  void aKeysShardsGoToSparksPartsInTurn(int parts) throws CoderException {
    Coder<KV<String, Integer>> keys = KvCoder.of(StringUtf8Coder.of(), BigEndianIntegerCoder.of());
    int[] shardsByPart = new int[parts];
    for (int shard = 0; shard < 40 * parts; shard++) {
      byte[] key =
          CoderUtils.encodeToByteArray(
              keys, Shard.inShard(shard, "hot", new RawUnionValue(0, null)).getKey());
      shardsByPart[Math.floorMod(Arrays.hashCode(key), parts)]++;
    }

    assertThat(shardsByPart).containsOnly(40);
  }

  @Test
  void theShardsOfALargeKeyFitInMemory() {
    Tally sample = new Tally();
    for (int row = 0; row < 50_000; row++) {
      sample.add(0, row % 2 == 0 ? 7 : row + 100, new Fingerprints.OfRow(-row, 1000), 1000);
    }

    Spread spread = new FindHotKeys(false).extractOutput(sample);

    assertThat(sample.weights()).hasSizeLessThan(10_000);
    assertThat(spread.keys()).containsOnlyKeys(7L);
    assertThat(25_000_000_000L / spread.keys().get(7L).shards()).isLessThanOrEqualTo(1 << 20);
  }

  @Provide
  Arbitrary<List<TimestampedValue<KV<String, Integer>>>> rows() {
    Arbitrary<String> keys =
        Arbitraries.integers()
            .between(0, 11)
            .map(key -> key < 7 ? "hot" : key == 7 ? null : "k" + key);
    Arbitrary<TimestampedValue<KV<String, Integer>>> row =
        Combinators.combine(
                keys, Arbitraries.integers().between(0, 5), Arbitraries.longs().between(0, 29))
            .as((key, value, time) ->
                TimestampedValue.of(KV.of(key, value), Instant.ofEpochMilli(time)));
    return Arbitraries.of(0, 1, 4, 30, 50).flatMap(size -> row.list().ofSize(size));
  }

  @Provide
  Arbitrary<Windowing> untriggered() {
    return Arbitraries.of(Windowing.class).filter(windowing -> windowing != Windowing.TRIGGERED);
  }

  private static int size(KV<String, CoGbkResult> group) {
    List<Integer> rows = new ArrayList<>();
    group.getValue().getAll(LEFT).forEach(rows::add);
    group.getValue().getAll(RIGHT).forEach(rows::add);
    return rows.size();
  }

  private static List<TimestampedValue<KV<String, Integer>>> hot(int rows, int distinct) {
    return IntStream.range(0, rows)
        .mapToObj(row -> TimestampedValue.of(KV.of("hot", row % distinct), Instant.ofEpochMilli(0)))
        .toList();
  }

  private static PCollection<KV<String, Integer>> side(
      Pipeline pipeline, List<TimestampedValue<KV<String, Integer>>> rows, Windowing windowing) {
    return pipeline.apply(Create.timestamped(rows).withCoder(ROWS)).apply(windowing.transform());
  }

  private static final class PlainJoin extends DoFn<KV<String, CoGbkResult>, String> {
    private static final long serialVersionUID = 1;

    private final boolean outer;

    PlainJoin(boolean outer) {
      this.outer = outer;
    }

    @ProcessElement
    public void process(@Element KV<String, CoGbkResult> group, OutputReceiver<String> out) {
      List<Integer> rights = new ArrayList<>();
      group.getValue().getAll(RIGHT).forEach(rights::add);
      if (outer && rights.isEmpty()) {
        rights.add(null);
      }
      for (Integer left : group.getValue().getAll(LEFT)) {
        rights.forEach(right -> out.output(KV.of(group.getKey(), KV.of(left, right)).toString()));
      }
    }
  }
}
