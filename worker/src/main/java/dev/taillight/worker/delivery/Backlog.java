package dev.taillight.worker.delivery;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.wire.Spool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The reports that the server has not acknowledged, oldest first: in memory while it keeps up, and
 * on disk, where they outlive this process, once it does not.
 */
final class Backlog {
  private final Spool spool;
  private final long memoryLimit;
  private final long diskLimit;
  private final Deque<Parcel> parcels = new ArrayDeque<>();

  private long inMemory;
  private long onDisk;
  private boolean left;

  /** One encoded report, held in exactly one of two places. */
  private static final class Parcel {
    private final long sequence;
    private final int size;
    private byte @Nullable [] bytes;
    private @Nullable Path file;

    Parcel(long sequence, byte[] bytes) {
      this.sequence = sequence;
      this.size = bytes.length;
      this.bytes = bytes;
    }
  }

  Backlog(Spool spool, long memoryLimit, long diskLimit) {
    this.spool = spool;
    this.memoryLimit = memoryLimit;
    this.diskLimit = diskLimit;
  }

  /**
   * Adds a report, or returns false if there is no room for it.
   *
   * @param vital whether to keep it even so, as a sender's last
   */
  synchronized boolean offer(long sequence, byte[] report, boolean vital) {
    if (inMemory + report.length > memoryLimit) {
      spill();
      if (inMemory > 0 && inMemory + report.length > memoryLimit && !vital) {
        return false;
      }
    }
    parcels.add(new Parcel(sequence, report));
    inMemory += report.length;
    notifyAll();
    return true;
  }

  /** Waits for the oldest report, or returns null once the backlog was left. */
  synchronized byte @Nullable [] awaitOldest() throws InterruptedException {
    while (!left) {
      Parcel oldest = parcels.peek();
      if (oldest == null) {
        wait();
        continue;
      }
      try {
        return oldest.bytes != null
            ? oldest.bytes
            : Files.readAllBytes(requireNonNull(oldest.file));
      } catch (IOException e) {
        // A process that took this one for dead has delivered it.
        removeOldest();
      }
    }
    return null;
  }

  synchronized void removeOldest() {
    Parcel oldest = parcels.remove();
    if (oldest.file == null) {
      inMemory -= oldest.size;
    } else {
      onDisk -= oldest.size;
      boolean unused = oldest.file.toFile().delete();
    }
    notifyAll();
  }

  /** Moves to disk as much as fits there. */
  synchronized void spill() {
    spillUpTo(diskLimit);
  }

  synchronized boolean isEmpty() {
    return parcels.isEmpty();
  }

  /** Waits until all is delivered, the time is up or {@code hopeless} holds. */
  synchronized void awaitEmpty(Duration wait, BooleanSupplier hopeless)
      throws InterruptedException {
    long deadline = System.nanoTime() + wait.toNanos();
    while (!parcels.isEmpty() && !hopeless.getAsBoolean() && deadline - System.nanoTime() > 0) {
      wait(20);
    }
  }

  /** Leaves what is undelivered on disk, for another process to deliver. */
  synchronized void leave() {
    // The last reports hold the job's result and the counts of what was dropped.
    spillUpTo(Long.MAX_VALUE);
    left = true;
    notifyAll();
    try {
      spool.leave();
    } catch (IOException e) {
      // The folder is taken up all the same once this process has ended.
    }
  }

  private void spillUpTo(long limit) {
    if (inMemory == 0 || left) {
      return;
    }
    try {
      for (Parcel parcel : parcels) {
        if (parcel.bytes != null) {
          if (onDisk + parcel.size > limit) {
            return;
          }
          parcel.file = spool.add(parcel.sequence, parcel.bytes);
          parcel.bytes = null;
          inMemory -= parcel.size;
          onDisk += parcel.size;
        }
      }
    } catch (IOException e) {
      // With no usable disk, memory is the whole backlog, and what exceeds it is counted as
      // dropped.
    }
  }
}
