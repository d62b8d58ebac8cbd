package dev.taillight.worker.capture;

import dev.taillight.worker.log.WorkerLog;

/**
 * Copies one logging system's calls to a {@link LogSink}, and changes nothing of its own output.
 * Logging threads attach hooks too, and may hold any lock, so a tap takes only the monitor of the
 * thing that it changes, and one at a time.
 */
interface Tap {
  /** Attaches to whatever is new: a reloaded configuration, another logger, a job's new levels. */
  void refresh();

  /** Does what cannot wait for the next refresh. It is called twenty times a second. */
  default void tick(long nowNanos) {}

  /** Finishes the lines of a job that is about to end. */
  default void flush(WorkerLog ending) {}

  /** Puts everything back as it was. */
  void close();
}
