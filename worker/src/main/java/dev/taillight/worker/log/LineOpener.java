package dev.taillight.worker.log;

import dev.taillight.model.log.LogLevel;
import org.jspecify.annotations.Nullable;

/** Begins the lines of one thread. */
public interface LineOpener {
  /** Begins a line, or returns null if it has no job, is below its level or is over the quota. */
  @Nullable OpenLine open(String logger, LogLevel level, @Nullable Throwable thrown);
}
