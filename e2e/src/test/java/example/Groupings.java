package example;

import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.Join;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.WithTimestamps;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Groups one collection in every way that Beam has, on a local master, and prints the results. */
public final class Groupings {
  private static final Queue<String> RESULTS = new ConcurrentLinkedQueue<>();
  private static final Schema ORDER =
      Schema.builder().addStringField("key").addInt64Field("amount").build();

  static final class Keep<T> extends DoFn<T, Void> {
    private final org.apache.beam.sdk.transforms.SerializableFunction<T, String> text;

    Keep(org.apache.beam.sdk.transforms.SerializableFunction<T, String> text) {
      this.text = text;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      RESULTS.add(text.apply(context.element()));
    }
  }

  static final class Numbering extends DoFn<KV<String, Long>, String> {
    @StateId("seen")
    @SuppressWarnings("UnusedVariable") // Beam finds it by its annotation.
    private final StateSpec<ValueState<Integer>> seenSpec = StateSpecs.value();

    @ProcessElement
    public void process(
        @Element KV<String, Long> pair,
        @StateId("seen") ValueState<Integer> seen,
        OutputReceiver<String> out) {
      seen.write(Objects.requireNonNullElse(seen.read(), 0) + 1);
      out.output("state " + pair.getKey() + " " + seen.read());
    }
  }

  static final class LookUp extends DoFn<String, String> {
    @ProcessElement
    public void process(
        @Element String key,
        @SideInput("all") Map<String, Iterable<Long>> all,
        OutputReceiver<String> out) {
      out.output("side " + sorted(all.get(key)));
    }
  }

  private Groupings() {}

  /** Takes runners with commas between them, and then the pipeline options for each. */
  public static void main(String[] arguments) {
    for (String runner : arguments[0].split(",")) {
      String[] options = arguments.clone();
      options[0] = "--runner=" + runner;
      run(Pipeline.create(PipelineOptionsFactory.fromArgs(options).create()));
      RESULTS.stream().sorted().forEach(result -> System.out.println(runner + " saw: " + result));
      RESULTS.clear();
    }
  }

  private static void run(Pipeline pipeline) {
    PCollection<KV<String, Long>> pairs =
        pipeline
            .apply(GenerateSequence.from(0).to(30))
            .apply(
                MapElements.into(
                        TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.longs()))
                    .via(number -> KV.of(number % 7 == 0 ? null : "ké" + number % 3, number)))
            .setCoder(KvCoder.of(NullableCoder.of(StringUtf8Coder.of()), VarLongCoder.of()));

    pairs
        .apply("Group", GroupByKey.create())
        .apply(
            "KeepGroups",
            ParDo.of(new Keep<>(group -> "group " + group.getKey() + sorted(group.getValue()))));
    pairs
        .apply("Count", Count.perKey())
        .apply("KeepCounts", ParDo.of(new Keep<>(count -> "count " + count)));
    pairs
        .apply("State", ParDo.of(new Numbering()))
        .apply("KeepState", ParDo.of(new Keep<>(text -> text)));
    pairs
        .apply(WithTimestamps.of(pair -> org.joda.time.Instant.ofEpochMilli(pair.getValue())))
        .apply(Window.into(Sessions.withGapDuration(org.joda.time.Duration.millis(4))))
        .apply("Sessions", GroupByKey.create())
        .apply(
            "KeepSessions",
            ParDo.of(new Keep<>(group -> "session " + group.getKey() + sorted(group.getValue()))));
    KeyedPCollectionTuple.of("left", pairs)
        .and("right", pairs)
        .apply(CoGroupByKey.create())
        .apply(
            "KeepCoGroups",
            ParDo.of(
                new Keep<>(both ->
                    "co-group " + both.getKey() + sorted(both.getValue().<Long>getAll("right")))));

    // Flink refuses to flatten a probed collection with one that is not.
    PCollectionList.of(pairs.apply(Redistribute.byKey()))
        .and(pipeline.apply("More", Create.of(KV.of("more", 1L)).withCoder(pairs.getCoder())))
        .apply(Flatten.pCollections())
        .apply("KeepFlattened", ParDo.of(new Keep<>(pair -> "flattened " + pair)));
    PCollectionView<Map<String, Iterable<Long>>> all = pairs.apply(View.asMultimap());
    pipeline
        .apply(Create.of("ké1"))
        .apply(ParDo.of(new LookUp()).withSideInput("all", all))
        .apply("KeepSide", ParDo.of(new Keep<>(text -> text)));

    PCollection<Row> rows =
        pairs
            .apply(
                "Rows",
                MapElements.into(TypeDescriptors.rows())
                    .via(pair ->
                        Row.withSchema(ORDER)
                            .addValues("" + pair.getKey(), pair.getValue())
                            .build()))
            .setRowSchema(ORDER);
    rows.apply(Join.<Row, Row>innerJoin(rows).using("key"))
        .apply(
            "KeepJoined",
            ParDo.of(
                new Keep<>(
                    row -> "joined " + row.getRow(0).getValues() + row.getRow(1).getValues())));

    pipeline.run().waitUntilFinish();
  }

  private static Set<Long> sorted(Iterable<Long> values) {
    Set<Long> sorted = new TreeSet<>();
    values.forEach(sorted::add);
    return sorted;
  }
}
