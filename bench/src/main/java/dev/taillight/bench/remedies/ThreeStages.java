package dev.taillight.bench.remedies;

import dev.taillight.bench.Jobs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.PCollection;

/**
 * The driver of one run of a {@link Case}. It writes down the seconds from its first element to its
 * end.
 */
public final class ThreeStages {
  static final String SECONDS = "seconds";

  private ThreeStages() {}

  /** Takes a folder and the case's name, then pipeline options. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Path.of(arguments[0]);
    Case fault = Case.parse(arguments[1]);
    Pipeline pipeline = Jobs.pipelineOf(arguments);
    int records = fault.records();
    PCollection<Long> numbers = pipeline.apply(GenerateSequence.from(0).to(records));
    for (int stage = 1; stage <= 3; stage++) {
      if (stage > 1) {
        numbers = Shuffles.by("Group" + stage, numbers, number -> number % 120);
      }
      numbers = numbers.apply("Work" + stage, ParDo.of(new Work(folder.toString(), stage)));
    }
    numbers.apply(Sum.longsGlobally()).apply(ParDo.of(new Expect(records * (records - 1L) / 2)));

    try (SlowedWorker slowed = new SlowedWorker(fault, folder)) {
      slowed.start();
      pipeline.run().waitUntilFinish();
    }
    long start = SlowedWorker.firstCheckIn(folder);
    Files.writeString(
        folder.resolve(SECONDS), Double.toString((System.currentTimeMillis() - start) / 1000.0));
  }

  private static final class Work extends Waiting<Long> {
    private static final long serialVersionUID = 1;

    private final String folder;
    private final int stage;

    Work(String folder, int stage) {
      super(10, 1);
      this.folder = folder;
      this.stage = stage;
    }

    @Override
    void begin() {
      try {
        SlowedWorker.checkIn(Path.of(folder), stage);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
