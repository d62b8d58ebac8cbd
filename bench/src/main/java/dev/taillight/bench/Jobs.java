package dev.taillight.bench;

import java.util.Arrays;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** What the benchmarks' drivers share. */
public final class Jobs {
  private Jobs() {}

  /** Takes the options from among a driver's arguments, which also has others of its own. */
  public static Pipeline pipelineOf(String[] arguments) {
    return Pipeline.create(
        PipelineOptionsFactory.fromArgs(
                Arrays.stream(arguments)
                    .filter(argument -> argument.startsWith("--"))
                    .toArray(String[]::new))
            .create());
  }
}
