package dev.taillight.e2e.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FlinkLoggingTest extends LoggingContract {
  @Override
  String engine() {
    return "flink";
  }

  @Override
  List<String> dyingSettings() {
    return List.of(
        "--engine",
        "flink",
        "--workers",
        "1",
        "--conf",
        "env.java.opts.taskmanager=-XX:+ExitOnOutOfMemoryError");
  }

  @Test
  void theEnginesLinesHaveTheirOwnLog() {
    assertThat(server.entries(talkativeJob(), "harness"))
        .anyMatch(
            entry -> entry.message().endsWith("to FINISHED.") && !entry.field("work").isEmpty());
    assertThat(server.entries(talkativeJob(), "worker"))
        .noneMatch(entry -> entry.field("logger").startsWith("org.apache.flink"));
  }
}
