package dev.taillight.bench.overhead;

import dev.taillight.bench.UsageException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the command line asks for. */
record Plan(List<Workload> workloads, int pairs) {
  private static final int DEFAULT_PAIRS = 10;

  static Plan parse(List<String> arguments) {
    Set<Workload> named = new LinkedHashSet<>();
    int pairs = DEFAULT_PAIRS;
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (argument.equals("--pairs")) {
        pairs = pairs(rest.hasNext() ? rest.next() : "");
      } else {
        named.add(workload(argument));
      }
    }
    return new Plan(named.isEmpty() ? List.of(Workload.values()) : List.copyOf(named), pairs);
  }

  private static int pairs(String value) {
    if (!value.matches("[1-9]\\d{0,2}")) {
      throw new UsageException("--pairs takes a number from 1 to 999, not '%s'.".formatted(value));
    }
    return Integer.parseInt(value);
  }

  private static Workload workload(String label) {
    return Stream.of(Workload.values())
        .filter(workload -> workload.label().equals(label))
        .findFirst()
        .orElseThrow(() ->
            new UsageException(
                "'%s' is not a workload. Name any of %s, and --pairs N if you like."
                    .formatted(label, Stream.of(Workload.values()).map(Workload::label).toList())));
  }
}
