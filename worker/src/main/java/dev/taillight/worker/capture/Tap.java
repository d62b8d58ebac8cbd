package dev.taillight.worker.capture;

/**
 * Copies one logging system's calls to a {@link LogSink}, and changes nothing of its own output.
 */
interface Tap {
  /** Attaches to whatever is new: a reloaded configuration, another logger, a job's new levels. */
  void refresh();

  /** Puts everything back as it was. */
  void close();
}
