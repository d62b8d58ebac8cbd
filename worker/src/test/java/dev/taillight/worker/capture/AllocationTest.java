package dev.taillight.worker.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.job.HeldBack;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.worker.capture.program.Allocations;
import dev.taillight.worker.capture.program.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AllocationTest {
  /** The JVM runs without the optimizing compiler, which could hide an allocation. */
  @Test
  void aDisabledOrThrottledCallAllocatesNothingOfOurs(@TempDir Path folder) throws Exception {
    Outcome outcome = SetUp.LOG4J2_AS_ON_SPARK.run(Allocations.class, folder);

    List<String> bytes = outcome.file("bytes").lines().toList();
    assertThat(bytes.subList(2, 4)).isEqualTo(bytes.subList(0, 2));
    assertThat(outcome.lines("job", LogType.WORKER))
        .extracting(LogLine::message)
        .hasSize(Allocations.QUOTA + 1)
        .last()
        .asString()
        .startsWith("Throttling logger worker. It used up its 30s quota");
    assertThat(outcome.reports().stream().flatMap(report -> report.updates().stream()))
        .contains(
            new HeldBack(
                "worker",
                Job.STEP,
                "app.Parse",
                HeldBack.Reason.THROTTLED,
                2L * Allocations.CALLS - Allocations.QUOTA));
  }
}
