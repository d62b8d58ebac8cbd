package dev.taillight.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.anyengine.ReportedJob;
import dev.taillight.anyengine.SmallJob;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import java.io.IOException;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real job on Spark 4. It fails if a reach into Beam or Spark no longer fits that version. */
@Timeout(180)
class LocalMasterTest {
  @Test
  void aSmallJobIsWatched() throws IOException {
    try (ReportedJob job = new ReportedJob()) {
      SmallJob.runAndCheck(
          job.pipeline("--runner=TaillightSparkRunner", "--sparkMaster=local[2]"), job);

      // A sender knows its parts only through the reach into the scheduler, which fails in silence.
      assertThat(job.all(KeyCounts.class)).extracting(KeyCounts::parts).containsOnly(2);
    }
  }

  @Test
  void workItemsBehindARedistributeCountItsElementsOnce() throws IOException {
    try (ReportedJob job = new ReportedJob()) {
      Pipeline pipeline = job.pipeline("--runner=TaillightSparkRunner", "--sparkMaster=local[2]");
      pipeline
          .apply(GenerateSequence.from(0).to(100))
          .apply(Redistribute.arbitrarily())
          .apply("Announce", ParDo.of(new SmallJob.Announce()));
      pipeline.run().waitUntilFinish();

      assertThat(
              job.all(Progress.class).stream()
                  .filter(progress -> progress.steps().containsKey("Announce"))
                  .mapToLong(Progress::elements)
                  .sum())
          .isEqualTo(100);
    }
  }
}
