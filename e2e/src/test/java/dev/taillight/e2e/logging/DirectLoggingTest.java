package dev.taillight.e2e.logging;

import static org.assertj.core.api.Assertions.assertThat;

import example.Failing;
import java.util.List;

class DirectLoggingTest extends LoggingContract {
  @Override
  String engine() {
    return "direct";
  }

  @Override
  List<String> dyingSettings() {
    return List.of("--engine", "direct");
  }

  /** The worker is the driver, so nobody is left to say why it died. */
  @Override
  void checkDeath(String jobId, Failing.How how) {
    assertThat(server.job(jobId).at("/job/state").asText()).isNotEqualTo("DONE");
  }
}
