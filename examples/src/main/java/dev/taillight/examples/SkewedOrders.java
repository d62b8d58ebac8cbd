package dev.taillight.examples;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prices each customer's orders. One customer has 80% of them, which makes a hot key. */
public final class SkewedOrders {
  private static final Logger LOG = LoggerFactory.getLogger(SkewedOrders.class);

  /** How much work there is. */
  public interface Options extends PipelineOptions {
    @Description("How many orders to make. Each takes about a millisecond to price.")
    @Default.Integer(20_000)
    int getOrders();

    void setOrders(int orders);
  }

  static final class AssignCustomer extends DoFn<Long, KV<String, Long>> {
    @ProcessElement
    public void process(@Element Long order, OutputReceiver<KV<String, Long>> orders) {
      orders.output(KV.of(order % 5 == 0 ? "customer-" + order / 5 % 40 : "guest-checkout", order));
    }
  }

  static final class PriceOrders extends DoFn<KV<String, Iterable<Long>>, Long> {
    @ProcessElement
    public void process(@Element KV<String, Iterable<Long>> customer, OutputReceiver<Long> totals)
        throws InterruptedException {
      long orders = 0;
      long cents = 0;
      for (long order : customer.getValue()) {
        // As long as a call to a pricing service might take.
        Thread.sleep(1);
        cents += 100 + order % 900;
        orders++;
      }
      LOG.info("Priced {} orders of one customer", orders);
      totals.output(cents);
    }
  }

  private SkewedOrders() {}

  public static void main(String[] arguments) {
    run(PipelineOptionsFactory.fromArgs(arguments).as(Options.class));
  }

  static void run(Options options) {
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("MakeOrders", GenerateSequence.from(0).to(options.getOrders()))
        .apply("AssignCustomer", ParDo.of(new AssignCustomer()))
        .apply("GroupByCustomer", GroupByKey.create())
        .apply("PriceOrders", ParDo.of(new PriceOrders()));
    pipeline.run().waitUntilFinish();
  }
}
