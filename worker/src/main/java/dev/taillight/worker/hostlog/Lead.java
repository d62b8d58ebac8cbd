package dev.taillight.worker.hostlog;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * The right to follow a job's files on this host. It ends with its holder's process.
 *
 * <p>A process loses its POSIX lock on a file when it closes any descriptor of that file, so a
 * second class loader must not even open the lock file. A shared lock on a second file, the gate,
 * keeps it away: other processes can share that lock, but the JVM's own table of locks, which all
 * class loaders use, refuses it to anyone else in this JVM.
 */
final class Lead implements Closeable {
  private final FileChannel gate;
  private final FileChannel lock;

  private Lead(FileChannel gate, FileChannel lock) {
    this.gate = gate;
    this.lock = lock;
  }

  /** Takes the lead, or returns null if another worker has it. */
  static @Nullable Lead tryTake(Path folder) throws IOException {
    FileChannel gate = tryLock(folder.resolve("gate"), true);
    if (gate == null) {
      return null;
    }
    FileChannel lock = null;
    try {
      lock = tryLock(folder.resolve("lock"), false);
      return lock == null ? null : new Lead(gate, lock);
    } finally {
      if (lock == null) {
        gate.close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (gate) {
      lock.close();
    }
  }

  private static @Nullable FileChannel tryLock(Path file, boolean shared) throws IOException {
    FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    boolean locked = false;
    try {
      locked = channel.tryLock(0, Long.MAX_VALUE, shared) != null;
      return locked ? channel : null;
    } catch (OverlappingFileLockException e) {
      return null;
    } finally {
      if (!locked) {
        channel.close();
      }
    }
  }
}
