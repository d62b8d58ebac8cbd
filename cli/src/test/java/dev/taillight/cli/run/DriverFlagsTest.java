package dev.taillight.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class DriverFlagsTest {
  @Test
  void eachEngineTakesItsOwnSettings() {
    Map<String, String> settings =
        Map.of(
            "spark.driver.memory", "2GB",
            "spark.driver.extraJavaOptions", " -Xss2m  -Dname='two words' ",
            "env.java.opts.jobmanager", "-Xmx1g");

    assertThat(DriverFlags.of(EngineKind.SPARK, settings))
        .containsExactly("-Xmx2G", "-Xss2m", "-Dname=two words");
    assertThat(DriverFlags.of(EngineKind.FLINK, settings)).containsExactly("-Xmx1g");
    assertThat(DriverFlags.of(EngineKind.DIRECT, settings)).isEmpty();
  }

  @Test
  void aBareNumberIsMebibytesAsOnSpark() {
    assertThat(DriverFlags.of(EngineKind.SPARK, Map.of("spark.driver.memory", "900")))
        .containsExactly("-Xmx900m");
  }

  @Test
  void whatIsNoSizeIsRefused() {
    assertThatThrownBy(
            () -> DriverFlags.of(EngineKind.SPARK, Map.of("spark.driver.memory", "1.5g")))
        .hasMessage("spark.driver.memory=1.5g is not a size. Write it as 512m or 4g.");
  }
}
