package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs in rounds. After round N it makes the file "logged-N", and waits for the file "open-N". */
public final class Gated extends DoFn<Integer, Void> {
  private static final Logger LOG = LoggerFactory.getLogger(Gated.class);

  public interface Options extends PipelineOptions {
    String getGates();

    void setGates(String folder);

    @Default.Integer(1)
    int getRounds();

    void setRounds(int rounds);

    @Default.Integer(1)
    int getLines();

    void setLines(int lines);

    boolean isLogOptions();

    void setLogOptions(boolean log);

    /** It is written to the file "password". */
    @Default.String("")
    String getDbPassword();

    void setDbPassword(String password);
  }

  @ProcessElement
  public void process(PipelineOptions pipelineOptions) throws IOException, InterruptedException {
    Options options = pipelineOptions.as(Options.class);
    Files.writeString(Path.of(options.getGates(), "password"), options.getDbPassword());
    if (options.isLogOptions()) {
      LOG.info("{}", options);
    }
    for (int round = 0; round < options.getRounds(); round++) {
      for (int line = 0; line < options.getLines(); line++) {
        LOG.info("round {} line {}", round, line);
      }
      Files.writeString(Path.of(options.getGates(), "logged-" + round), "");
      Gates.awaitFile(Path.of(options.getGates(), "open-" + round), () -> LOG.debug("waiting"));
    }
  }

  public static void main(String[] arguments) {
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).as(Options.class));
    pipeline.apply(Create.of(1)).apply("Wait", ParDo.of(new Gated()));
    pipeline.run().waitUntilFinish();
  }
}
