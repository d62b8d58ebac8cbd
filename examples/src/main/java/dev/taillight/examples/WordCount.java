package dev.taillight.examples;

import java.util.regex.Pattern;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts a text's words, and logs each "love" that it finds. */
public final class WordCount {
  private static final Logger LOG = LoggerFactory.getLogger(WordCount.class);

  /** Where to read and write. */
  public interface Options extends PipelineOptions {
    @Description("The text to read.")
    @Validation.Required
    String getInput();

    void setInput(String path);

    @Description("The start of the name of each file of counts.")
    @Validation.Required
    String getOutput();

    void setOutput(String prefix);
  }

  static final class ExtractWords extends DoFn<String, String> {
    private static final Pattern NOT_LETTERS = Pattern.compile("[^\\p{L}\\p{M}]+");

    @ProcessElement
    public void process(@Element String line, OutputReceiver<String> words) {
      for (String word : NOT_LETTERS.split(line)) {
        if (!word.isEmpty()) {
          words.output(word);
        }
        if (word.equalsIgnoreCase("love")) {
          LOG.info("Found love");
        }
      }
    }
  }

  private WordCount() {}

  public static void main(String[] arguments) {
    run(PipelineOptionsFactory.fromArgs(arguments).withValidation().as(Options.class));
  }

  static void run(Options options) {
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("ReadLines", TextIO.read().from(options.getInput()))
        .apply("ExtractWords", ParDo.of(new ExtractWords()))
        .apply("CountWords", Count.perElement())
        .apply(
            "FormatCounts",
            MapElements.into(TypeDescriptors.strings())
                .via(count -> count.getKey() + ": " + count.getValue()))
        .apply("WriteCounts", TextIO.write().to(options.getOutput()).withSuffix(".txt"));
    pipeline.run().waitUntilFinish();
  }
}
