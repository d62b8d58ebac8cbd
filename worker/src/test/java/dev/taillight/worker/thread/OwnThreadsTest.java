package dev.taillight.worker.thread;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class OwnThreadsTest {
  @Test
  void aFailureInOurThreadDoesNotReachTheHandlerThatEndsAWorker() throws InterruptedException {
    List<Throwable> fatal = new CopyOnWriteArrayList<>();
    Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    Thread.setDefaultUncaughtExceptionHandler((thread, cause) -> fatal.add(cause));
    try {
      OwnThreads.start(
              "failing",
              () -> {
                throw new IllegalStateException("a fault of ours");
              })
          .join();
    } finally {
      Thread.setDefaultUncaughtExceptionHandler(before);
    }

    assertThat(fatal).isEmpty();
  }
}
