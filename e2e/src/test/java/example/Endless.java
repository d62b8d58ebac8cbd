package example;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.joda.time.Duration;
import org.slf4j.LoggerFactory;

/** Logs the numbers of an unbounded source, and cancels itself once the file "open-0" exists. */
public final class Endless extends DoFn<Long, Void> {
  @ProcessElement
  public void process(@Element Long number) {
    LoggerFactory.getLogger(Endless.class).info("tick {}", number);
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Gated.Options options = PipelineOptionsFactory.fromArgs(arguments).as(Gated.Options.class);
    options.as(DirectOptions.class).setBlockOnRun(false);
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply(GenerateSequence.from(0).withRate(10, Duration.standardSeconds(1)))
        .apply("Tick", ParDo.of(new Endless()));
    PipelineResult running = pipeline.run();
    Gates.awaitFile(Path.of(options.getGates(), "open-0"), () -> {});
    running.cancel();
  }
}
