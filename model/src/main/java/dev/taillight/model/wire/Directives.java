package dev.taillight.model.wire;

import dev.taillight.model.log.LogLevels;
import org.jspecify.annotations.Nullable;

/**
 * What the server asks of a job.
 *
 * @param version rises with each change; 0 while nothing has been asked
 * @param levels the levels to use in place of the job's options, if they were changed
 * @param ended whether the job is over, so that workers send their last report and let go
 * @param cancelling whether the driver is to cancel the job
 */
public record Directives(
    long version, @Nullable LogLevels levels, boolean ended, boolean cancelling) {
  public static final Directives NONE = new Directives(0, null, false, false);
}
