package dev.taillight.query;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses what a name that is not known was meant to be. */
final class Spelling {
  /** What people know from other logs, or from a column of the console. */
  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "message", "jsonPayload.message",
          "job_id", "resource.labels.job_id",
          "job_name", "resource.labels.job_name",
          "step_id", "resource.labels.step_id",
          "level", "severity",
          "fatal", "CRITICAL",
          "severe", "ERROR");

  private Spelling() {}

  /** A question with a space after it, or nothing if no name is near. */
  static String suggest(String name, Collection<String> known) {
    String typed = name.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(ELSEWHERE.get(typed))
        .filter(meant -> known.contains(meant.replaceFirst("\\..*", "")))
        .or(() ->
            known.stream()
                .filter(each -> isNear(typed, each.toLowerCase(Locale.ROOT)))
                .min(Comparator.comparingInt(each -> edits(typed, each.toLowerCase(Locale.ROOT)))))
        .map(meant -> "Did you mean " + meant + "? ")
        .orElse("");
  }

  private static boolean isNear(String typed, String known) {
    return typed.length() >= 3
        && typed.length() <= known.length() + 2
        && (known.startsWith(typed) || edits(typed, known) <= Math.min(2, typed.length() / 2));
  }

  private static int edits(String one, String other) {
    int[] costs = IntStream.rangeClosed(0, other.length()).toArray();
    for (int row = 1; row <= one.length(); row++) {
      int diagonal = costs[0];
      costs[0] = row;
      for (int column = 1; column < costs.length; column++) {
        int replaced = diagonal + (one.charAt(row - 1) == other.charAt(column - 1) ? 0 : 1);
        diagonal = costs[column];
        costs[column] = Math.min(replaced, 1 + Math.min(diagonal, costs[column - 1]));
      }
    }
    return costs[other.length()];
  }
}
