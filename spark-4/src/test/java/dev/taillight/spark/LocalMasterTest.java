package dev.taillight.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.anyengine.ReportedJob;
import dev.taillight.anyengine.SmallJob;
import dev.taillight.model.job.KeyCounts;
import java.io.IOException;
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
}
