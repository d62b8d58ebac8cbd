package example;

import java.util.Arrays;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.slf4j.LoggerFactory;

/** Fails in its step "Break", or takes its worker down there. */
public final class Failing extends DoFn<Integer, Void> {
  public static final String MESSAGE = "order 17 has no price";
  public static final int HALT_CODE = 9;

  public enum How {
    THROW,
    HALT,
    OUT_OF_MEMORY
  }

  public interface Options extends PipelineOptions {
    @Default.Enum("THROW")
    How getHow();

    void setHow(How how);
  }

  @ProcessElement
  public void process(PipelineOptions options) {
    How how = options.as(Options.class).getHow();
    if (how == How.THROW) {
      throw new IllegalStateException(MESSAGE);
    }
    LoggerFactory.getLogger(Failing.class).error("last words");
    if (how == How.HALT) {
      Runtime.getRuntime().halt(HALT_CODE);
    }
    // Larger than the heap, so it fails at once.
    long[][] hoard = new long[1 + (int) (Runtime.getRuntime().maxMemory() >> 33)][];
    Arrays.setAll(hoard, part -> new long[Integer.MAX_VALUE - 8]);
  }

  public static void main(String[] arguments) {
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).as(Options.class));
    // Flink wraps a failure once more for each step before it.
    PCollection<Integer> numbers = pipeline.apply(Create.of(1));
    for (int step = 0; step < 12; step++) {
      numbers =
          numbers.apply(
              "Pass " + step, MapElements.into(TypeDescriptors.integers()).via(number -> number));
    }
    numbers.apply("Break", ParDo.of(new Failing()));
    pipeline.run().waitUntilFinish();
  }
}
