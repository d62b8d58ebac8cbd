package example;

import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.slf4j.LoggerFactory;

/** Logs more than a worker's quota, and then more errors than its reserve. */
public final class Flooding extends DoFn<Integer, Void> {
  public static final int INFOS = 20_000;
  public static final int ERRORS = 1200;

  @ProcessElement
  public void process() {
    IntStream.range(0, INFOS)
        .forEach(line -> LoggerFactory.getLogger("example.info").info("info {}", line));
    IntStream.range(0, ERRORS)
        .forEach(line -> LoggerFactory.getLogger("example.error").error("error {}", line));
  }

  public static void main(String[] arguments) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).create());
    pipeline.apply(Create.of(1)).apply("Flood", ParDo.of(new Flooding()));
    pipeline.run().waitUntilFinish();
  }
}
