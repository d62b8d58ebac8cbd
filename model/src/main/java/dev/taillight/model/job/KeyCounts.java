package dev.taillight.model.job;

import java.util.List;

/**
 * The heaviest keys that one work item has sent into a grouping.
 *
 * @param step the grouping's id
 * @param total the elements sent, under all keys
 */
public record KeyCounts(String workItem, String step, long total, List<Key> heaviest)
    implements JobUpdate {
  public KeyCounts {
    heaviest = List.copyOf(heaviest);
  }

  /**
   * One key's elements: exact in small work items, estimated from a sample in large ones.
   *
   * @param hash 16 hex digits, salted per job
   * @param value the key as text; empty without {@code --hotKeyLoggingEnabled}
   */
  public record Key(String hash, long count, String value) {}

  @Override
  public String key() {
    return workItem + " " + step;
  }
}
