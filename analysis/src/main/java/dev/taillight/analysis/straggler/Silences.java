package dev.taillight.analysis.straggler;

import java.util.HashMap;
import java.util.Map;

/**
 * Which workers have stopped reporting. Only time in which the driver and another worker were heard
 * counts, since otherwise the fault may be the server's or the network's.
 */
final class Silences {
  /** A healthy sender is heard from at least this often. */
  private static final long REGULAR_MILLIS = 2000;

  private final Map<String, Long> heard = new HashMap<>();
  private long driverHeard;

  void heardWorker(String worker, long arrival) {
    heard.put(worker, arrival);
  }

  void heardDriver(long arrival) {
    if (arrival - driverHeard > REGULAR_MILLIS) {
      heard.replaceAll((_, _) -> arrival);
    }
    driverHeard = arrival;
  }

  /** The time since each silent worker was due. */
  Map<String, Long> at(long arrival) {
    Map<String, Long> silent = new HashMap<>();
    heard.forEach((worker, time) -> {
      if (arrival - time > REGULAR_MILLIS) {
        silent.put(worker, arrival - time);
      }
    });
    return silent.size() < heard.size() ? silent : Map.of();
  }
}
