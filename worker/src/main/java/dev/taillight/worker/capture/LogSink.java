package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.worker.log.OpenLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the taps send log calls. Each method speaks for the job of the calling thread. */
public interface LogSink {
  /**
   * Whether the job wants a call that the back end's own configuration would discard.
   *
   * @param silenced whether that configuration is stricter for this logger than for its root
   */
  boolean insistsOn(String logger, LogLevel level, boolean silenced);

  /** Begins a line, or returns null if no job takes this call. */
  @Nullable OpenLine open(String logger, LogLevel level, @Nullable Throwable thrown);

  /** The levels of every job in this JVM. */
  List<LogLevels> levels();
}
