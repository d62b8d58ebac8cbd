package dev.taillight.bench.remedies;

import java.util.Arrays;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** What these benchmarks' drivers share. */
final class Jobs {
  private Jobs() {}

  /** Takes the options from among a driver's arguments, which also has others of its own. */
  static Pipeline pipelineOf(String[] arguments) {
    return Pipeline.create(
        PipelineOptionsFactory.fromArgs(
                Arrays.stream(arguments)
                    .filter(argument -> argument.startsWith("--"))
                    .toArray(String[]::new))
            .create());
  }
}
