package dev.taillight.bench;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A steady rate, from when it is made. */
final class Pace {
  private final long start = System.nanoTime();
  private final int perSecond;

  Pace(int perSecond) {
    this.perSecond = perSecond;
  }

  void awaitTurn(int turn) {
    long due = start + TimeUnit.SECONDS.toNanos(turn) / perSecond;
    while (due - System.nanoTime() > 0) {
      LockSupport.parkNanos(due - System.nanoTime());
    }
  }
}
