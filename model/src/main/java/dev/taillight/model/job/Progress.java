package dev.taillight.model.job;

import org.jspecify.annotations.Nullable;

/**
 * How far a work item has come, as its worker sees it.
 *
 * @param elements the input elements taken up so far; after a grouping, the values
 * @param activeMillis the time since it took up the first, which leaves out a cold JVM's start
 * @param step the step that most of its time has gone to, or empty
 * @param slowestKey the key that most of its time has gone to, if it reads a grouping
 */
public record Progress(
    String workItem, long elements, long activeMillis, String step, @Nullable KeyTime slowestKey)
    implements JobUpdate {

  /** Time spent on the values of one key, named by the hash that {@link KeyCounts} uses. */
  public record KeyTime(String hash, long millis) {}

  @Override
  public String key() {
    return workItem;
  }
}
