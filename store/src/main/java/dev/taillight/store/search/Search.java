package dev.taillight.store.search;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Operator;
import dev.taillight.store.block.Block;
import dev.taillight.store.block.EntryKey;
import dev.taillight.store.block.Micros;
import dev.taillight.store.block.Part;
import dev.taillight.store.block.Pick;
import dev.taillight.store.block.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One question, put to what a store holds at one moment. */
public final class Search {
  private static final int REPEATS_AT_ONCE = 50_000;

  private final List<Part> parts;
  private final Question question;
  private final Deadline deadline;
  private final Plan plan;

  public Search(List<Part> parts, Question question, Deadline deadline) {
    this.parts = parts;
    this.question = question;
    this.deadline = deadline;
    this.plan = Planner.of(question, deadline);
  }

  public Page list(Order order, int pageSize, String pageToken) {
    return list(
        order, pageSize, pageToken.isEmpty() ? null : PageToken.decode(pageToken, question, order));
  }

  public Page list(Order order, int pageSize, @Nullable EntryKey after) {
    // One more than a page tells whether there is another.
    Window window = new Window(order, after, Math.max(pageSize, pageSize + 1));
    Optional<EntryKey> next = window.fill(parts, plan, deadline, true);
    List<LogEntry> entries = new ArrayList<>();
    Hit.read(window.kept().values().stream().limit(pageSize).toList(), Hit.MOST_BYTES, entries);
    if (entries.size() < window.kept().size()) {
      next = Optional.of(EntryKey.of(entries.getLast()));
    }
    return new Page(entries, next.map(key -> PageToken.encode(key, question, order)).orElse(""));
  }

  /** Whole batches that were stored after one mark and up to another, until it has enough. */
  public Arrivals arrivals(long after, long upTo, int enough) {
    Plan between =
        Plan.allOf(
            List.of(
                new TimeTest(false, Operator.GREATER, Micros.toInstant(after, 0)),
                new TimeTest(false, Operator.AT_MOST, Micros.toInstant(upTo, 0)),
                plan));
    TreeMap<Long, List<Hit>> batches = new TreeMap<>();
    Walk walk = new Walk(parts, between, summary -> summary.received().first(), deadline);
    long mark = upTo;
    int held = 0;
    while (walk.reaches(mark)) {
      for (Walk.Found found : walk.next(mark)) {
        long[] received = found.block().received();
        for (int row : found.rows().stream().toArray()) {
          if (received[row] <= mark) {
            batches
                .computeIfAbsent(received[row], _ -> new ArrayList<>())
                .add(new Hit(found.block(), row));
            held++;
          }
        }
        while (!batches.isEmpty() && held - batches.lastEntry().getValue().size() >= enough) {
          held -= batches.pollLastEntry().getValue().size();
          mark = batches.lastKey();
        }
      }
      if (deadline.isNear() && walk.reaches(mark) && walk.frontier() - 1 > after) {
        mark = walk.frontier() - 1;
      }
    }
    List<LogEntry> entries = new ArrayList<>();
    long bytes = 0;
    for (Map.Entry<Long, List<Hit>> batch : batches.headMap(mark, true).entrySet()) {
      bytes += Hit.read(batch.getValue(), Long.MAX_VALUE, entries);
      if (bytes > Hit.MOST_BYTES) {
        mark = batch.getKey();
        break;
      }
    }
    return new Arrivals(entries, Math.max(after, mark), mark < upTo);
  }

  /**
   * Gives a tally one row for each matching key, without gathering the keys: the matching rows that
   * repeat none, and then the keys that match only in a repeat.
   */
  public <T extends Tally> T tally(T tally) {
    List<Part> candidates = candidates();
    Plan repeat = new RepeatTest();
    Plan firsts = Plan.allOf(List.of(new Plan.Not(repeat), plan));
    Walk.all(candidates, firsts, deadline, found -> tally.add(found.block(), found.rows()));
    for (EntryKey after = null; ; ) {
      Window window = new Window(Order.OLDEST_FIRST, after, REPEATS_AT_ONCE);
      Optional<EntryKey> _ =
          window.fill(candidates, Plan.allOf(List.of(repeat, plan)), deadline, false);
      NavigableMap<EntryKey, Hit> repeats = window.kept();
      if (!repeats.isEmpty()) {
        tallyUnmatched(repeats, firsts, tally);
      }
      if (repeats.size() < REPEATS_AT_ONCE) {
        return tally;
      }
      after = repeats.lastKey();
    }
  }

  /** The matching rows of each block, duplicates and all, in the order of the parts. */
  public List<Pick> picks() {
    return candidates().stream()
        .flatMap(part -> part.blocks().stream())
        .map(block -> Pick.of(block, plan.narrow(block, block.allRows())))
        .filter(pick -> pick.rows().length > 0)
        .toList();
  }

  /** Whether the summaries alone show that every row matches. */
  public boolean surelyMatchesAll() {
    return parts.stream().allMatch(part -> plan.judge(part.summary()) == Plan.Verdict.ALL);
  }

  private List<Part> candidates() {
    return parts.stream()
        .filter(part -> {
          deadline.check();
          return plan.judge(part.summary()) != Plan.Verdict.NONE;
        })
        .toList();
  }

  private void tallyUnmatched(NavigableMap<EntryKey, Hit> repeats, Plan firsts, Tally tally) {
    Map<EntryKey, Hit> left = new ConcurrentHashMap<>(repeats);
    long[] times = repeats.keySet().stream().mapToLong(key -> Micros.of(key.time())).toArray();
    Walk.all(
        parts,
        Plan.allOf(List.of(new AtTimes(times), firsts)),
        deadline,
        found -> {
          Rows rows = new Rows(found.block());
          found.rows().stream().forEach(row -> left.remove(rows.keyAt(row)));
        });
    Map<Block, BitSet> byBlock = new HashMap<>();
    left.values()
        .forEach(hit -> byBlock.computeIfAbsent(hit.block(), _ -> new BitSet()).set(hit.row()));
    byBlock.forEach(tally::add);
  }

  /** The hashes of the keys of all rows that have one of these times, which must be in order. */
  public static void keysAt(List<Part> parts, long[] times, LongConsumer hashes) {
    Walk walk = new Walk(parts, new AtTimes(times), _ -> 0, Deadline.none());
    while (walk.reaches(0)) {
      for (Walk.Found found : walk.next(0)) {
        Rows rows = new Rows(found.block());
        found.rows().stream().forEach(row -> hashes.accept(rows.keyHashAt(row)));
      }
    }
  }
}
