package dev.taillight.store.entry;

import java.util.concurrent.CompletableFuture;

/** Starts the store's threads. They are daemons: all that was acknowledged is on disk already. */
final class Background {
  private Background() {}

  interface Task {
    void run() throws InterruptedException;
  }

  /** The result completes when the task has ended. */
  static CompletableFuture<?> start(String name, Task task) {
    CompletableFuture<?> ended = new CompletableFuture<>();
    Thread.ofPlatform()
        .name(name)
        .daemon()
        .start(() -> {
          try {
            task.run();
          } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
          } finally {
            ended.complete(null);
          }
        });
    return ended;
  }
}
