package dev.taillight.store.entry;

import static java.util.Objects.requireNonNull;

/** Names a batch, so that a retry is known. A sender's sequences rise, perhaps with gaps. */
public record BatchId(String sender, long sequence) {
  public BatchId {
    requireNonNull(sender, "sender");
  }
}
