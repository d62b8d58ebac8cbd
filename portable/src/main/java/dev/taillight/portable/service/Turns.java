package dev.taillight.portable.service;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;

/** Lets jobs run one at a time, in the order that they came. A JVM can have one Spark context. */
final class Turns {
  private final Deque<Turn> queue = new ArrayDeque<>();
  private int taken;

  final class Turn implements AutoCloseable {
    private volatile boolean ended;

    /** The turn lasts while the job is cleared away, which is too short a wait to tell of. */
    void jobEnded() {
      ended = true;
    }

    boolean isBehindAJob() {
      synchronized (Turns.this) {
        return queue.stream().takeWhile(turn -> !equals(turn)).anyMatch(turn -> !turn.ended);
      }
    }

    private boolean hasCome() {
      synchronized (Turns.this) {
        return equals(queue.peek());
      }
    }

    void await() throws InterruptedException {
      synchronized (Turns.this) {
        while (!hasCome()) {
          if (!queue.contains(this)) {
            throw new CancellationException();
          }
          Turns.this.wait();
        }
      }
    }

    void giveUpIfWaiting() {
      synchronized (Turns.this) {
        if (!hasCome()) {
          close();
        }
      }
    }

    @Override
    public void close() {
      synchronized (Turns.this) {
        queue.remove(this);
        Turns.this.notifyAll();
      }
    }
  }

  synchronized Turn take() {
    taken++;
    queue.add(new Turn());
    return queue.getLast();
  }

  /** Returns how many turns there have been. */
  synchronized int awaitAll() throws InterruptedException {
    while (!queue.isEmpty()) {
      wait();
    }
    return taken;
  }
}
