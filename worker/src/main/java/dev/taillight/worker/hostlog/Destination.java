package dev.taillight.worker.hostlog;

import dev.taillight.model.log.LogLine;

/** Where the lines of a host's files go. */
interface Destination {
  void add(LogLine line);

  /** Tells the job what is missing, and how to mend it. */
  void warn(String message);

  /** Waits briefly until what was added would outlive this process. */
  void secure();
}
