package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.worker.log.LineOpener;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the taps send log calls. Each method speaks for the job of the calling thread. */
public interface LogSink extends LineOpener {
  /** Whether the calling thread's lines belong to a job. */
  boolean hasJob();

  /**
   * Whether the job wants a call that the back end's own configuration would discard.
   *
   * @param silenced whether that configuration is stricter for this logger than for its root
   */
  boolean insistsOn(String logger, LogLevel level, boolean silenced);

  /** Lets another thread begin a line as if this one did it now, or is null without a job. */
  @Nullable LineOpener openerForLater();

  /** The levels of every job in this JVM. */
  List<LogLevels> levels();
}
