package dev.taillight.store.segment;

import dev.taillight.model.log.Severity;
import dev.taillight.store.block.Block;
import dev.taillight.store.block.Column;
import dev.taillight.store.block.Pick;
import dev.taillight.store.block.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Deals rows into a segment's blocks. Errors lie apart from the other entries, and each job apart
 * from the others, so that the usual searches read few blocks. Within a block each worker's rows
 * lie together, which makes runs of most columns.
 */
final class Arrangement {
  private static final int MOST_BYTES = 1 << 20;

  /** A job with fewer rows shares its block with the next. */
  private static final int FEWEST_ROWS = 1024;

  private static final List<Column> LONG_COLUMNS =
      List.of(
          Column.MESSAGE,
          Column.TEXT_PAYLOAD,
          Column.EXCEPTION,
          Column.JSON_PAYLOAD,
          Column.OTHER_FIELDS);

  private record Group(boolean errors, String destinations, String job) {}

  private record Run(String worker, Pick pick) {}

  private record Codes(boolean error, int destinations, int job, int labels) {}

  private final Map<Group, List<Run>> groups =
      new TreeMap<>(
          Comparator.comparing(Group::errors)
              .thenComparing(Group::destinations)
              .thenComparing(Group::job));
  private final List<List<Pick>> blocks = new ArrayList<>();
  private final List<Run> open = new ArrayList<>();
  private int rows;
  private int bytes;

  private Arrangement() {}

  /** Takes rows in the order stored, and gives those of each block. */
  static List<List<Pick>> of(List<Pick> picks) {
    Arrangement arrangement = new Arrangement();
    picks.forEach(arrangement::sort);
    boolean errors = false;
    for (Map.Entry<Group, List<Run>> group : arrangement.groups.entrySet()) {
      if (arrangement.rows >= FEWEST_ROWS || group.getKey().errors() != errors) {
        arrangement.closeBlock();
      }
      errors = group.getKey().errors();
      group.getValue().forEach(arrangement::place);
    }
    arrangement.closeBlock();
    return arrangement.blocks;
  }

  private void sort(Pick pick) {
    Block block = pick.block();
    Texts severities = block.texts(Column.SEVERITY);
    Texts destinations = block.texts(Column.DESTINATIONS);
    Texts jobs = block.texts(Column.JOB);
    Texts labels = block.texts(Column.LABELS);
    BitSet errors = new BitSet();
    for (int code = 0; code < severities.size(); code++) {
      errors.set(code, Severity.valueOf(severities.value(code)).isAtLeast(Severity.ERROR));
    }
    Map<Codes, IntStream.Builder> alike = new LinkedHashMap<>();
    for (int row : pick.rows()) {
      Codes codes =
          new Codes(
              errors.get(severities.codeAt(row)),
              destinations.codeAt(row),
              jobs.codeAt(row),
              labels.codeAt(row));
      alike.computeIfAbsent(codes, _ -> IntStream.builder()).add(row);
    }
    alike.forEach((codes, some) -> {
      int[] its = some.build().toArray();
      Group group =
          new Group(
              codes.error(),
              String.valueOf(destinations.at(its[0])),
              String.valueOf(jobs.at(its[0])));
      groups
          .computeIfAbsent(group, _ -> new ArrayList<>())
          .add(new Run(labels.value(codes.labels()), new Pick(block, its)));
    });
  }

  private void place(Run run) {
    int[] its = run.pick().rows();
    Texts[] columns = LONG_COLUMNS.stream().map(run.pick().block()::texts).toArray(Texts[]::new);
    int first = 0;
    for (int index = 0; index < its.length; index++) {
      rows++;
      for (Texts texts : columns) {
        bytes += texts.length(texts.codeAt(its[index]));
      }
      boolean full = rows == Block.MOST_ROWS || bytes >= MOST_BYTES;
      if (full || index + 1 == its.length) {
        open.add(
            new Run(
                run.worker(),
                new Pick(run.pick().block(), Arrays.copyOfRange(its, first, index + 1))));
        first = index + 1;
      }
      if (full) {
        closeBlock();
      }
    }
  }

  private void closeBlock() {
    if (!open.isEmpty()) {
      blocks.add(open.stream().sorted(Comparator.comparing(Run::worker)).map(Run::pick).toList());
    }
    open.clear();
    rows = 0;
    bytes = 0;
  }
}
