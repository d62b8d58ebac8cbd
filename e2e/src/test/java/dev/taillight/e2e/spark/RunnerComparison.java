package dev.taillight.e2e.spark;

import static org.assertj.core.api.Assertions.assertThat;

import example.validates.Harness;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The outcomes of the same tests on both runners, by test.
 *
 * @param stock may leave out tests that passed when watched, since they cannot show a fault
 */
record RunnerComparison(Map<String, String> watched, Map<String, String> stock) {
  /** Below this the harness is broken, and the runners agree only in failing. */
  private static final int LEAST_PERCENT_ON_STOCK = 80;

  static List<String> failed(Map<String, String> outcomes) {
    return outcomes.keySet().stream()
        .filter(test -> !outcomes.get(test).equals(Harness.PASSED))
        .toList();
  }

  void check() {
    List<String> failedOnStock = failed(stock);
    assertThat(failed(watched))
        .filteredOn(test -> !failedOnStock.contains(test))
        .map(test -> test + ": " + watched.get(test))
        .as("tests that fail on Taillight alone")
        .isEmpty();
    assertThat(100 * (watched.size() - failedOnStock.size()) / Math.max(1, watched.size()))
        .as("the percentage that passes on the stock runner")
        .isGreaterThanOrEqualTo(LEAST_PERCENT_ON_STOCK);
  }

  /** The counts, then each test that failed anywhere. */
  String report() {
    StringBuilder report =
        new StringBuilder(
            "Passed: %d of %d on Taillight, %d of %d on the stock runner%n"
                .formatted(
                    watched.size() - failed(watched).size(),
                    watched.size(),
                    stock.size() - failed(stock).size(),
                    stock.size()));
    Stream.concat(failed(watched).stream(), failed(stock).stream())
        .distinct()
        .forEach(test ->
            report.append(
                "%s%n  Taillight: %.200s%n  stock: %.200s%n"
                    .formatted(test, watched.get(test), stock.get(test))));
    return report.toString();
  }
}
