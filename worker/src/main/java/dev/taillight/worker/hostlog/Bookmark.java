package dev.taillight.worker.hostlog;

import java.util.List;

/**
 * All that a worker needs to go on with a path that another has followed.
 *
 * @param open the files being read, the oldest first
 * @param closed files that were left, in case the path leads to one of them again
 * @param lookedMillis when the path was last looked at
 * @param warned whether the job has been told that the path cannot be read
 */
record Bookmark(List<Position> open, List<Position> closed, long lookedMillis, boolean warned) {}
