package dev.taillight.e2e.logging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.e2e.support.Program;
import example.Talkative;
import java.util.List;
import org.junit.jupiter.api.Test;

class SparkLoggingTest extends LoggingContract {
  @Override
  String engine() {
    return "spark";
  }

  @Override
  List<String> dyingSettings() {
    return List.of(
        "--workers",
        "1",
        "--conf",
        "spark.task.maxFailures=1",
        "--conf",
        "spark.executor.extraJavaOptions=-XX:+ExitOnOutOfMemoryError");
  }

  @Test
  void anExecutorThatCannotStartIsInTheStartupLog() {
    Program run =
        server.run(
            List.of("--workers", "1", "--conf", "spark.executor.extraJavaOptions=-Xss1k"),
            Talkative.class);

    assertThat(run.status()).isNotZero();
    assertThat(run.err()).contains("taillight: No executor can start", "stack size");
    assertThat(server.messages(run.jobId(), "worker-startup"))
        .anyMatch(message ->
            message.contains("before it ran any of the job")
                && message.contains("exited with code 1"));
  }

  @Test
  void theEnginesLinesHaveTheirOwnLogs() {
    assertThat(server.messages(talkativeJob(), "harness"))
        .anyMatch(message -> message.startsWith("Finished task"));
    assertThat(server.messages(talkativeJob(), "shuffler"))
        .anyMatch(message -> message.contains("non-empty blocks"));
    assertThat(server.entries(talkativeJob(), "worker"))
        .noneMatch(entry -> entry.field("logger").startsWith("org.apache.spark"));
  }
}
