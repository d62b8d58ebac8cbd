package dev.taillight.bench.remedies;

import dev.taillight.bench.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.Join;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The driver of one schema join of orders to customers, with waiting work after it. */
public final class JoinJob {
  private static final int CUSTOMERS = 10_000;
  private static final int WAITING_MILLIS = 160_000;
  private static final int CALL_MILLIS = 10;
  private static final Schema ROW =
      Schema.builder().addInt64Field("customer").addByteArrayField("data").build();

  private JoinJob() {}

  /**
   * Takes the file for its seconds, the number of orders, their bytes each, the percentage on one
   * key, and whether a {@code Redistribute} follows the join. Then come pipeline options.
   */
  public static void main(String[] arguments) throws IOException {
    int orders = Integer.parseInt(arguments[1]);
    Pipeline pipeline = Jobs.pipelineOf(arguments);
    PCollection<Row> joined =
        rows(
                pipeline,
                "Orders",
                orders,
                Integer.parseInt(arguments[2]),
                Integer.parseInt(arguments[3]))
            .apply(
                "Join",
                Join.<Row, Row>innerJoin(rows(pipeline, "Customers", CUSTOMERS, 20, 0))
                    .using("customer"));
    Schema schema = joined.getSchema();
    if (Boolean.parseBoolean(arguments[4])) {
      joined = joined.apply(Redistribute.arbitrarily());
    }
    joined
        .apply(
            "Call",
            ParDo.of(new Waiting<Row>(CALL_MILLIS, orders / (WAITING_MILLIS / CALL_MILLIS))))
        .setRowSchema(schema)
        .apply(Count.globally())
        .apply(ParDo.of(new Expect(orders)));
    long start = System.nanoTime();
    pipeline.run().waitUntilFinish();
    Files.writeString(
        Path.of(arguments[0]), Double.toString((double) (System.nanoTime() - start) / 1e9));
  }

  private static PCollection<Row> rows(
      Pipeline pipeline, String name, int count, int bytes, int hotPercent) {
    return pipeline
        .apply(name, GenerateSequence.from(0).to(count))
        .apply(
            "Make" + name,
            MapElements.into(TypeDescriptors.rows())
                .via(number -> {
                  SplittableRandom random = new SplittableRandom(number);
                  byte[] data = new byte[bytes];
                  random.nextBytes(data);
                  long customer = random.nextInt(100) < hotPercent ? 0 : number % CUSTOMERS;
                  return Row.withSchema(ROW).addValues(customer, data).build();
                }))
        .setRowSchema(ROW);
  }
}
