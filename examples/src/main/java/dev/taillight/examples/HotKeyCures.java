package dev.taillight.examples;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.Join;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Min;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Three jobs with a hot key, and the cure that Taillight advises for each. */
public final class HotKeyCures {
  private static final int ORDERS = 20_000;
  private static final int SHARDS = 32;
  private static final Schema BY_CUSTOMER =
      Schema.builder().addStringField("customer").addInt64Field("number").build();

  /** Where the hot key is met. */
  public enum Grouping {
    /** Cured by re-keying, with {@code --cured}. */
    GROUP,
    /** Cured by {@code withHotKeyFanout}, with {@code --cured}. It needs many parts to show. */
    COMBINE,
    /** Cured with no change of code, by {@code --joinFanout}. */
    JOIN
  }

  /** Which job to run. */
  public interface Options extends PipelineOptions {
    @Description("GROUP, COMBINE or JOIN.")
    @Default.Enum("GROUP")
    Grouping getGrouping();

    void setGrouping(Grouping grouping);

    @Description("Apply the cure to GROUP or COMBINE. For JOIN, pass --joinFanout.")
    boolean isCured();

    void setCured(boolean cured);
  }

  /** The shard comes from the order, and not from chance, so that a retry gives the same keys. */
  static final class AddShard extends DoFn<KV<String, Long>, KV<String, Long>> {
    @ProcessElement
    public void process(@Element KV<String, Long> order, OutputReceiver<KV<String, Long>> out) {
      out.output(KV.of(order.getKey() + "#" + order.getValue() % SHARDS, order.getValue()));
    }
  }

  /** A count whose large partial results are slow to merge, as those of a sketch or a model are. */
  static final class CostlyCount extends Combine.CombineFn<Long, KV<Long, Boolean>, Long> {
    @Override
    public KV<Long, Boolean> createAccumulator() {
      return KV.of(0L, false);
    }

    @Override
    public KV<Long, Boolean> addInput(KV<Long, Boolean> count, Long order) {
      return KV.of(count.getKey() + 1, count.getKey() >= 50);
    }

    @Override
    public KV<Long, Boolean> mergeAccumulators(Iterable<KV<Long, Boolean>> counts) {
      long sum = 0;
      int large = 0;
      for (KV<Long, Boolean> count : counts) {
        sum += count.getKey();
        large += count.getValue() ? 1 : 0;
      }
      pause(Math.max(0, large - 1) * 250L);
      return KV.of(sum, large > 0);
    }

    @Override
    public Long extractOutput(KV<Long, Boolean> count) {
      return count.getKey();
    }
  }

  static final class PriceOrder extends DoFn<Row, Void> {
    @ProcessElement
    public void process() {
      pause(1);
    }
  }

  private HotKeyCures() {}

  public static void main(String[] arguments) {
    Options options = PipelineOptionsFactory.fromArgs(arguments).as(Options.class);
    Pipeline pipeline = Pipeline.create(options);
    PCollection<KV<String, Long>> orders = ordersOf(pipeline, "Orders", ORDERS);
    switch (options.getGrouping()) {
      case GROUP ->
          (options.isCured() ? orders.apply("AddShard", ParDo.of(new AddShard())) : orders)
              .apply("GroupByCustomer", GroupByKey.create())
              .apply("PriceOrders", ParDo.of(new SkewedOrders.PriceOrders()));
      case COMBINE -> {
        Combine.PerKey<String, Long, Long> count = Combine.perKey(new CostlyCount());
        orders.apply("CountOrders", options.isCured() ? count.withHotKeyFanout(8) : count);
      }
      case JOIN ->
          rowsOf("Orders", orders)
              .apply(
                  "JoinCustomers",
                  Join.<Row, Row>innerJoin(rowsOf("Customers", customersOf(pipeline)))
                      .using("customer"))
              .apply("PriceOrder", ParDo.of(new PriceOrder()));
    }
    pipeline.run().waitUntilFinish();
  }

  private static PCollection<KV<String, Long>> ordersOf(Pipeline pipeline, String name, int count) {
    return pipeline
        .apply("Make" + name, GenerateSequence.from(0).to(count))
        .apply("Key" + name, ParDo.of(new SkewedOrders.AssignCustomer()));
  }

  private static PCollection<KV<String, Long>> customersOf(Pipeline pipeline) {
    return ordersOf(pipeline, "Customers", 200).apply("OnePerCustomer", Min.longsPerKey());
  }

  private static PCollection<Row> rowsOf(String name, PCollection<KV<String, Long>> keyed) {
    return keyed
        .apply(
            name + "AsRows",
            MapElements.into(TypeDescriptors.rows())
                .via(each ->
                    Row.withSchema(BY_CUSTOMER)
                        .addValues(List.<Object>of(each.getKey(), each.getValue()))
                        .build()))
        .setRowSchema(BY_CUSTOMER);
  }

  private static void pause(long millis) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }
}
