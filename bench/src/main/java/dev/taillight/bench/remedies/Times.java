package dev.taillight.bench.remedies;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The seconds that like runs took. */
record Times(List<Double> seconds) {
  double median() {
    return new Median().evaluate(seconds.stream().mapToDouble(Double::doubleValue).toArray());
  }

  @Override
  public String toString() {
    return seconds.stream()
        .map(each -> String.format(Locale.ROOT, "%.1f", each))
        .collect(
            Collectors.joining(
                ", ", String.format(Locale.ROOT, "%.1f s, the median of ", median()), ""));
  }
}
