package dev.taillight.model.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogEntryTest {
  private static final Resource RESOURCE = new Resource("global", Map.of());
  private static final Map<String, String> LABELS = Map.of("team", "a");

  private static LogEntry entry(String logName, Instant time) {
    return new LogEntry(
        logName, RESOURCE, time, time, Severity.INFO, "1", LABELS, "text", null, Map.of());
  }

  @ParameterizedTest
  @CsvSource({
    "projects/p/logs/a.com%2Fworker, p, a.com/worker",
    "projects/logs/logs/x, logs, x",
    "folders/7/logs/x, folders/7, x",
    "plain, plain, ''"
  })
  void aLogNameHoldsAProjectAndALogId(String logName, String project, String logId) {
    assertThat(entry(logName, Instant.EPOCH).project()).isEqualTo(project);
    assertThat(entry(logName, Instant.EPOCH).logId()).isEqualTo(logId);
  }

  @Test
  void immutableLabelsAreShared() {
    assertThat(entry("", Instant.EPOCH).labels()).isSameAs(LABELS);
  }

  @Test
  void aTimeThatCloudLoggingCannotHoldIsRefused() {
    assertThatThrownBy(() -> entry("", Instant.MAX)).hasMessageContaining("years 1 to 9999");
  }
}
