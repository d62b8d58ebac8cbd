package dev.taillight.bench.remedies;

import dev.taillight.bench.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * A job that comes out differently each time any part of it runs: random keys, a reshuffle, and a
 * cached collection of random tokens that is written twice.
 */
public final class RandomJob {
  static final int RECORDS = 1800;
  static final String FIRST = "first";
  static final String SECOND = "second";

  /** Each record passes five steps that count their calls. */
  static final long CALLS = 5L * RECORDS;

  private static final String CALLS_FILE = "calls";

  private RandomJob() {}

  /** Takes the output folder, then pipeline options. */
  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    Pipeline pipeline = Jobs.pipelineOf(arguments);
    PCollection<Long> numbers =
        call("Call1", pipeline.apply(GenerateSequence.from(0).to(RECORDS)), folder);
    numbers = call("Call2", Shuffles.by("Group1", numbers, _ -> randomKey()), folder);
    numbers = call("Call3", numbers.apply(Redistribute.arbitrarily()), folder);
    PCollection<String> tokens =
        call("Call4", Shuffles.by("Group2", numbers, _ -> randomKey()), folder)
            .apply(
                "Token",
                MapElements.into(TypeDescriptors.strings())
                    .via(number -> number + "," + UUID.randomUUID()));
    tokens.apply("WriteFirst", TextIO.write().to(folder.resolve(FIRST).toString()));
    Shuffles.by("Group3", call("Call5", tokens, folder), _ -> randomKey())
        .apply(
            "WriteSecond", TextIO.write().to(folder.resolve(SECOND).toString()).withNumShards(3));
    pipeline.run().waitUntilFinish();
  }

  static long callsIn(Path folder) throws IOException {
    return Files.size(folder.resolve(CALLS_FILE));
  }

  private static long randomKey() {
    return ThreadLocalRandom.current().nextLong(120);
  }

  private static <T> PCollection<T> call(String name, PCollection<T> input, Path folder) {
    return input
        .apply(name, ParDo.of(new Waiting<T>(3, 1)))
        .setCoder(input.getCoder())
        .apply(name + "Count", ParDo.of(new CountCall<T>(folder.resolve(CALLS_FILE).toString())))
        .setCoder(input.getCoder());
  }

  /** A side effect: one byte for each element. */
  private static final class CountCall<T> extends DoFn<T, T> {
    private static final long serialVersionUID = 1;

    private final String file;

    CountCall(String file) {
      this.file = file;
    }

    @ProcessElement
    public void process(@Element T element, OutputReceiver<T> out) throws IOException {
      Files.write(Path.of(file), new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      out.output(element);
    }
  }
}
