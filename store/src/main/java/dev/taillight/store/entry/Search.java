package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.store.entry.SegmentReader.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Lists and counts over segments and unsealed entries together. */
final class Search {
  private static final int REMEMBERED_QUESTIONS = 64;
  private static final int REPEATS_AT_ONCE = 50_000;

  private final Catalog catalog;
  private final SegmentReader reader;

  /** By question, each segment's count of {@link Scope#FIRSTS}. A poll reads only what is new. */
  private final Map<List<String>, Map<Long, Long>> counts =
      Collections.synchronizedMap(
          new LinkedHashMap<>(REMEMBERED_QUESTIONS, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<List<String>, Map<Long, Long>> eldest) {
              return size() > REMEMBERED_QUESTIONS;
            }
          });

  Search(Catalog catalog, SegmentReader reader) {
    this.catalog = catalog;
    this.reader = reader;
  }

  Page list(Question question, Order order, int pageSize, String pageToken) throws IOException {
    EntryKey after = pageToken.isEmpty() ? null : PageToken.decode(pageToken, question, order);
    // One more than a page tells whether there is another.
    Window window = new Window(order, after, Math.max(pageSize, pageSize + 1));
    Catalog.Contents contents = catalog.contents();
    if (order == Order.NEWEST_FIRST) {
      fillFromUnsealed(window, contents.unsealed(), question);
      fillFromSegments(window, contents.segments(), question, Scope.ALL);
    } else {
      fillFromSegments(window, contents.segments(), question, Scope.ALL);
      fillFromUnsealed(window, contents.unsealed(), question);
    }
    List<LogEntry> entries = window.entries();
    if (entries.size() <= pageSize) {
      return new Page(entries, "");
    }
    return new Page(
        entries.subList(0, pageSize),
        PageToken.encode(EntryKey.of(entries.get(pageSize - 1)), question, order));
  }

  /**
   * Counts distinct keys without gathering them all: the matching first rows, then the keys that
   * match only in a repeat, then those that match only among the unsealed entries.
   */
  long count(Question question) throws IOException {
    Catalog.Contents contents = catalog.contents();
    Map<Long, Long> known = countsOf(question);
    long count = 0;
    for (Segment segment : contents.segments()) {
      Long firsts = known.get(segment.number());
      if (firsts == null) {
        firsts = reader.countFirsts(segment, question);
        known.put(segment.number(), firsts);
      }
      count += firsts;
    }
    List<Segment> candidates = candidates(contents.segments(), question);
    return count
        + countRepeats(candidates, question)
        + countUnsealed(contents.unsealed(), candidates, question);
  }

  private long countRepeats(List<Segment> segments, Question question) throws IOException {
    long count = 0;
    EntryKey after = null;
    while (true) {
      Window window = new Window(Order.OLDEST_FIRST, after, REPEATS_AT_ONCE);
      fillFromSegments(window, segments, question, Scope.REPEATS);
      List<EntryKey> page = window.entries().stream().map(EntryKey::of).toList();
      Set<EntryKey> keys = new HashSet<>(page);
      reader.removeStored(keys, segments, question, Scope.FIRSTS);
      count += keys.size();
      if (page.size() < REPEATS_AT_ONCE) {
        return count;
      }
      after = page.get(page.size() - 1);
    }
  }

  private long countUnsealed(List<Unsealed> files, List<Segment> segments, Question question)
      throws IOException {
    Set<EntryKey> keys = new HashSet<>();
    for (Unsealed file : files) {
      for (Batch batch : file.batches()) {
        for (LogEntry entry : batch.entries()) {
          if (question.matches(entry)) {
            keys.add(EntryKey.of(entry));
          }
        }
      }
    }
    reader.removeStored(keys, segments, question, Scope.ALL);
    return keys.size();
  }

  /** Goes through the batches from the window's near end, so that most are passed over by time. */
  private static void fillFromUnsealed(Window window, List<Unsealed> files, Question question) {
    for (int f : indexes(files, window.order())) {
      List<Batch> batches = files.get(f).batches();
      for (int b : indexes(batches, window.order())) {
        TimeRange wanted = window.times();
        if (!wanted.overlaps(batches.get(b).times())) {
          continue;
        }
        for (LogEntry entry : batches.get(b).entries()) {
          if (wanted.contains(entry.timestamp()) && question.matches(entry)) {
            window.offer(entry, Window.rank(files.get(f).number(), b));
          }
        }
      }
    }
  }

  private static int[] indexes(List<?> oldestFirst, Order order) {
    int size = oldestFirst.size();
    return IntStream.range(0, size)
        .map(i -> order == Order.OLDEST_FIRST ? i : size - 1 - i)
        .toArray();
  }

  private void fillFromSegments(
      Window window, List<Segment> segments, Question question, Scope scope) throws IOException {
    Comparator<TimeRange> nearestFirst =
        window.order() == Order.OLDEST_FIRST
            ? Comparator.comparing(TimeRange::first)
            : Comparator.comparing(TimeRange::last).reversed();
    List<Segment> sorted = new ArrayList<>(candidates(segments, question));
    sorted.sort(Comparator.comparing(segment -> segment.summary().times(), nearestFirst));
    for (Segment segment : sorted) {
      if (!scope.in(segment).equals(Sql.FALSE)
          && window.times().overlaps(segment.summary().times())) {
        reader.fill(window, segment, question, scope);
      }
    }
  }

  /** Leaves out the segments in which an earlier count found nothing. */
  private List<Segment> candidates(List<Segment> segments, Question question) {
    Map<Long, Long> known = counts.getOrDefault(question.identity(), Map.of());
    return segments.stream()
        .filter(
            segment ->
                segment.summary().hasRepeats() || known.getOrDefault(segment.number(), 1L) > 0)
        .toList();
  }

  private Map<Long, Long> countsOf(Question question) {
    return counts.computeIfAbsent(question.identity(), unused -> new ConcurrentHashMap<>());
  }
}
