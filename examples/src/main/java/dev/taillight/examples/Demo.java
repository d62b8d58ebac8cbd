package dev.taillight.examples;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** The sample jobs, one after the other. It takes {@link WordCount}'s options. */
public final class Demo {
  private Demo() {}

  public static void main(String[] arguments) throws IOException {
    WordCount.Options words = named("word-count", arguments);
    if (words.getInput() == null) {
      words.setInput(
          SampleText.writeTo(Path.of(words.getOutput()).resolveSibling("input.txt")).toString());
    }

    WordCount.run(words);
    System.out.println("The word counts are in " + words.getOutput() + "-*.txt");

    SkewedOrders.run(named("skewed-orders", arguments).as(SkewedOrders.Options.class));

    Invoices.run(
        named("invoices", arguments), Path.of(words.getOutput()).resolveSibling("slow-worker"));
    try {
      Refunds.run(named("refunds", arguments));
    } catch (Pipeline.PipelineExecutionException _) {
      System.out.println("The job refunds has failed, as it is meant to. Its page says why.");
      // The launcher would take that job for a failure of the demo.
      System.exit(0);
    }
  }

  private static WordCount.Options named(String name, String[] arguments) {
    WordCount.Options options =
        PipelineOptionsFactory.fromArgs(arguments).as(WordCount.Options.class);
    options.setJobName(name);
    return options;
  }
}
