package dev.taillight.store.search;

import java.util.List;

/** Which stored entries count, by where they are filed: those that pass any of their cuts. */
public interface Reach {
  Reach EVERYTHING = (_, _) -> List.of(Cut.NOTHING);

  /** It is asked once for each pair, from any thread. */
  List<Cut> cutsOf(String destinations, String logName);

  /** Leaves out the entries from before a time, and those stored up to a mark. Both are micros. */
  record Cut(long from, long storedAfter) {
    public static final Cut NOTHING = new Cut(Long.MIN_VALUE, Long.MIN_VALUE);

    boolean passes(long time, long received) {
      return time >= from && received > storedAfter;
    }
  }
}
