package dev.taillight.beam.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerDeathsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Command exited with code 52 | ran out of memory",
        "The executor with id 3 exited with exit code 137(SIGKILL). termination reason: OOMKilled |"
            + " ran out of memory",
        "Container killed by YARN for exceeding physical memory limits. Exit status: 143 | ran out"
            + " of memory",
        "Command exited with code 137 | was killed (SIGKILL)",
        "Command exited with code 134 | crashed inside the JVM",
        "Container from a bad node. Exit status: 143. | was told to stop",
        "Command exited with code 9 | exited with code 9",
        "Executor heartbeat timed out after 130000 ms | was lost"
      })
  void theEnginesWordsBecomeACause(String reason, String cause) {
    assertThat(WorkerDeaths.explain("w", reason)).startsWith("Worker w " + cause).endsWith(reason);
  }
}
