package dev.taillight.analysis.error;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Counts one group's entries in one job. A failure may be told by several voices: the user's
 * logger, the engine's on the worker and on the driver, and a job message. None tells of it twice,
 * so in each work item the voice that says the most has the count.
 */
public final class Occurrences {
  private final Map<String, Map<String, Tellings>> byWorkAndVoice = new HashMap<>();
  private final Map<String, Tellings> byVoice = new TreeMap<>();

  /** How many there are, in all and in each bin of time that has some. */
  public static final class Tellings {
    private final Map<Integer, Long> byBin = new HashMap<>(2);
    private long count;

    public long count() {
      return count;
    }

    public Map<Integer, Long> byBin() {
      return Collections.unmodifiableMap(byBin);
    }

    public void add(Tellings others) {
      others.byBin.forEach(this::add);
    }

    private void add(int bin, long more) {
      byBin.merge(bin, more, Long::sum);
      count += more;
    }
  }

  /** Says whether it had to remember one more work item. */
  public boolean add(String workItem, String voice, int bin) {
    byVoice.computeIfAbsent(voice, _ -> new Tellings()).add(bin, 1);
    int known = byWorkAndVoice.size();
    if (!workItem.isEmpty()) {
      byWorkAndVoice
          .computeIfAbsent(workItem, _ -> new TreeMap<>())
          .computeIfAbsent(voice, _ -> new Tellings())
          .add(bin, 1);
    }
    return byWorkAndVoice.size() > known;
  }

  /** Entries that name no work item add to the count only if one voice then says more in all. */
  public Tellings counted() {
    Tellings byItem = new Tellings();
    byWorkAndVoice.values().forEach(voices -> byItem.add(loudest(voices.values().stream())));
    return loudest(Stream.concat(Stream.of(byItem), byVoice.values().stream()));
  }

  private static Tellings loudest(Stream<Tellings> voices) {
    return voices.max(Comparator.comparingLong(Tellings::count)).orElseThrow();
  }
}
