package dev.taillight.beam.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.beam.runners.core.metrics.MetricsContainerImpl;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.junit.jupiter.api.Test;

class MetricsMarksTest {
  @Test
  void anyThreadCanReadTheTransformThatThisOneIsIn() throws IOException {
    Supplier<String> mark = new MetricsMarks().ofCurrentThread();

    assertThat(mark.get()).isNull();
    try (Closeable scope =
        MetricsEnvironment.scopedMetricsContainer(
            new MetricsContainerImpl("Parse/ParMultiDo(Parse)"))) {
      assertThat(CompletableFuture.supplyAsync(mark).join()).isEqualTo("Parse/ParMultiDo(Parse)");
    }
    assertThat(mark.get()).isNull();
  }
}
