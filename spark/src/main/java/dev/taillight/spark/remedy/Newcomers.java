package dev.taillight.spark.remedy;

import dev.taillight.worker.thread.OwnThreads;

/**
 * Keeps a slow executor's replacement in reserve until it would help. Its first task takes seconds
 * longer, as it loads its classes, and would hold up a stage that the others were about to finish.
 */
final class Newcomers {
  private static final long LOOK_MILLIS = 250;

  /** About what a first task loses. Work that has waited this long is given to the newcomer. */
  private static final int MOST_LOOKS = 20;

  private final Scheduling scheduling;
  private final Drains drains;
  private int expected;

  Newcomers(Scheduling scheduling, Drains drains) {
    this.scheduling = scheduling;
    this.drains = drains;
  }

  synchronized void expectOne() {
    expected++;
  }

  /** An executor is told of a moment before it gets its first task. */
  synchronized void added(String executor) {
    if (expected > 0) {
      expected--;
      drains.reserve(executor);
      OwnThreads.start("taillight-newcomer", () -> admitOnceItHelps(executor));
    }
  }

  private void admitOnceItHelps(String executor) {
    try {
      int known = scheduling.queue().newestStage();
      for (int looks = 0; drains.isReserved(executor); ) {
        Thread.sleep(LOOK_MILLIS);
        Scheduling.Queue queue = scheduling.queue();
        looks = queue.waiting() > 0 ? looks + 1 : 0;
        known = looks == 0 ? queue.newestStage() : known;
        // One look may fall between a stage's start and that of its tasks.
        boolean waitsAWholeTask = queue.waiting() > queue.running() || queue.newestStage() > known;
        if (looks >= MOST_LOOKS || (looks >= 2 && waitsAWholeTask)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      drains.admit(executor);
    }
  }
}
