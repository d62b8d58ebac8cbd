package dev.taillight.worker.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PauseRuleTest {
  private final List<String> warnings = new ArrayList<>();

  // A monotonic clock may be anywhere, and may wrap.
  private Reading reading = new Reading(Long.MAX_VALUE - 1_000_000_000L, 500, 900L << 20, 1L << 30);
  private PauseRule rule = PauseRule.from(reading);

  @Test
  void shortGapsAreNoPauseHoweverMuchIsCollected() {
    for (int i = 0; i < 100; i++) {
      pass(1999, 1900);
    }

    assertThat(warnings).isEmpty();
    assertThat(rule.telling().warning()).isNull();
  }

  @Test
  void blamesGarbageCollectionThatAccountsForThePause() {
    pass(2000, 1900);

    assertThat(warnings)
        .containsExactly(
            "The worker's JVM stood still for 2.0 s. Garbage collection accounts for it (1.9 s)."
                + " Heap in use: 900 MiB before and 300 MiB after, of 1024 MiB. Give the worker"
                + " more memory, or hold less in it: look for large side inputs, caches and hot"
                + " keys.");
  }

  @ParameterizedTest
  @CsvSource({
    "20, Garbage collection does not account for it: the process was stopped",
    "3000, Garbage collection took only 3.0 s; for the rest the process was stopped"
  })
  void otherwiseBlamesTheHost(long gcMillis, String cause) {
    pass(10_000, gcMillis);

    assertThat(warnings).singleElement().asString().contains("10.0 s", cause, "CPU limit");
  }

  @Test
  void sumsUpThePausesBetweenTwoWarnings() {
    pass(3000, 0);
    pass(2000, 0);
    pass(5000, 5000);
    pass(3000, 0);
    assertThat(warnings).hasSize(1);

    for (int i = 0; i < 100; i++) {
      pass(1000, 0);
    }
    assertThat(warnings).hasSize(2);
    assertThat(warnings.get(1))
        .contains("stood still for 5.0 s", "accounts for it", "longest of 3 pauses", "10.0 s");
  }

  @Test
  void tellsOfAnUntoldPauseAtTheEnd() {
    pass(3000, 0);
    pass(4000, 0);

    assertThat(rule.telling().warning()).contains("stood still for 4.0 s");
  }

  private void pass(long millis, long gcMillis) {
    reading =
        new Reading(
            reading.nanos() + millis * 1_000_000,
            reading.gcMillis() + gcMillis,
            300L << 20,
            reading.heapLimit());
    rule = rule.after(reading);
    if (rule.warning() != null) {
      warnings.add(rule.warning());
    }
  }
}
