package dev.taillight.analysis;

import java.util.Locale;

/** Numbers as evidence words them, the same in every locale. */
final class Figures {
  private Figures() {}

  static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.1f s", Math.floorDiv(millis, 100) / 10.0);
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, share < 0.1 ? "%.1f%%" : "%.0f%%", share * 100);
  }
}
