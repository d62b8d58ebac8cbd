package dev.taillight.bench.overhead;

import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.joda.time.Duration;

/** The driver of one run, which {@code taillight run} starts. */
public final class MeasuredJob {
  private MeasuredJob() {}

  /** Takes the workload, its input folder, its output folder, a file for the cost, then options. */
  public static void main(String[] arguments) throws IOException {
    Workload workload = Workload.valueOf(arguments[0]);
    PipelineOptions options =
        PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(arguments, 4, arguments.length))
            .create();
    Pipeline pipeline = Pipeline.create(options);
    workload
        .build(pipeline, Path.of(arguments[1]))
        .apply("Write", TextIO.write().to(Path.of(arguments[2], "part").toString()));

    ExecutorProcesses executors =
        ExecutorProcesses.prepare(options.getRunner().getSimpleName().equals(Overhead.WATCHED));
    long start = System.nanoTime();
    PipelineResult result = pipeline.run();
    while (!result.waitUntilFinish(Duration.standardSeconds(1)).isTerminal()) {
      executors.look();
    }
    double wallSeconds = (System.nanoTime() - start) / 1e9;
    Files.write(
        Path.of(arguments[3]), Wire.encode(new Cost(executors.awaitCpuSeconds(), wallSeconds)));
  }
}
