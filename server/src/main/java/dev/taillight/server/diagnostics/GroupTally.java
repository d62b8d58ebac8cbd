package dev.taillight.server.diagnostics;

import com.google.rpc.Code;
import dev.taillight.analysis.error.Occurrences;
import dev.taillight.model.log.LogLine;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.block.Block;
import dev.taillight.store.block.Column;
import dev.taillight.store.block.Row;
import dev.taillight.store.block.Texts;
import dev.taillight.store.search.Tally;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Adds up stamped entries by project and group. */
final class GroupTally implements Tally {
  private static final long MOST_PLACES = 500_000;

  private final Bins bins;
  private final Map<GroupName, Group> groups = new HashMap<>();
  private long places;

  static final class Group {
    final Map<String, Occurrences> byJob = new HashMap<>();
    final Set<String> steps = new TreeSet<>();
    long firstMicros = Long.MAX_VALUE;
    long lastMicros = Long.MIN_VALUE;
  }

  GroupTally(Bins bins) {
    this.bins = bins;
  }

  synchronized Map<GroupName, Group> groups() {
    return groups;
  }

  @Override
  public void add(Block block, BitSet rows) {
    IntFunction<String> group =
        valuesOf(
            block,
            Column.OTHER_FIELDS,
            json -> GroupStamps.groupOf(Row.entryWith(Column.OTHER_FIELDS, json)).orElse(""));
    IntFunction<String> project = valuesOf(block, Column.PROJECT, text -> text);
    IntFunction<String> job = valuesOf(block, Column.JOB, text -> text);
    IntFunction<String> step = valuesOf(block, Column.STEP, text -> text);
    IntFunction<String> work = valuesOf(block, Column.WORK, text -> text);
    IntFunction<String> log = valuesOf(block, Column.LOG_NAME, text -> text);
    // A job's end repeats its last attempt's failure, and so is a voice of its own.
    IntFunction<String> ending =
        valuesOf(
            block,
            Column.TEXT_PAYLOAD,
            text -> text.startsWith(LogLine.JOB_FAILED) ? LogLine.JOB_FAILED : "");
    IntFunction<String> logger = valuesOf(block, Column.LOGGER, text -> text);
    long[] times = block.times();
    // A block has few of either, and may have many errors.
    Map<List<String>, Group> met = new HashMap<>();
    Map<List<String>, String> voices = new HashMap<>();
    synchronized (this) {
      for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
        Group its =
            met.computeIfAbsent(
                List.of(project.apply(row), group.apply(row)),
                name ->
                    groups.computeIfAbsent(
                        new GroupName(name.get(0), name.get(1)), _ -> new Group()));
        its.firstMicros = Math.min(its.firstMicros, times[row]);
        its.lastMicros = Math.max(its.lastMicros, times[row]);
        if (bins.counts(times[row])) {
          its.steps.add(step.apply(row));
          // Only a job's entries have several voices.
          String voice =
              job.apply(row).isEmpty()
                  ? ""
                  : voices.computeIfAbsent(
                      List.of(log.apply(row), logger.apply(row), ending.apply(row)),
                      Object::toString);
          places +=
              its.byJob
                      .computeIfAbsent(job.apply(row), _ -> new Occurrences())
                      .add(work.apply(row), voice, bins.of(times[row]))
                  ? 1
                  : 0;
        }
      }
      if (places + groups.size() > MOST_PLACES) {
        throw new ApiException(
            Code.FAILED_PRECONDITION,
            "Errors from over %,d work items match. Ask for one job or group, or a shorter period."
                .formatted(MOST_PLACES));
      }
    }
  }

  /** Each of the column's values is read once. */
  private static IntFunction<String> valuesOf(
      Block block, Column column, UnaryOperator<String> reader) {
    Texts texts = block.texts(column);
    String[] known = new String[texts.size()];
    return row -> {
      int code = texts.codeAt(row);
      if (code != Texts.ABSENT && known[code] == null) {
        known[code] = reader.apply(texts.value(code));
      }
      return code == Texts.ABSENT ? "" : known[code];
    };
  }
}
