package dev.taillight.bench.logs;

import dev.taillight.bench.Parallel;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Request bodies on disk, made before the clock starts. Each lane's are sent in order. */
final class Bodies implements Closeable {
  static final int LANES = 4;

  private final List<Path> files = new ArrayList<>();
  private final List<DataOutputStream> lanes = new ArrayList<>();
  private int next;

  interface Sender {
    void send(byte[] body) throws IOException, InterruptedException;
  }

  Bodies(Path work) throws IOException {
    while (lanes.size() < LANES) {
      files.add(Files.createTempFile(work, "bodies-", ""));
      lanes.add(
          new DataOutputStream(
              new BufferedOutputStream(Files.newOutputStream(files.get(lanes.size())))));
    }
  }

  /** The lanes take turns. */
  void add(byte[] body) throws IOException {
    DataOutputStream lane = lanes.get(next++ % LANES);
    lane.writeInt(body.length);
    lane.write(body);
  }

  /** Returns the seconds that it took. */
  double sendAll(Sender sender) throws IOException, InterruptedException {
    for (DataOutputStream lane : lanes) {
      lane.close();
    }
    // Else the sender's first sync would wait for these files.
    new ProcessBuilder("sync").start().waitFor();
    long start = System.nanoTime();
    Parallel.run(
        LANES, files.stream().<Callable<Void>>map(file -> () -> send(file, sender)).toList());
    return (double) (System.nanoTime() - start) / 1e9;
  }

  @Override
  public void close() throws IOException {
    for (Path file : files) {
      Files.delete(file);
    }
  }

  private static @Nullable Void send(Path file, Sender sender)
      throws IOException, InterruptedException {
    try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
      while (in.available() > 0) {
        byte[] body = new byte[in.readInt()];
        in.readFully(body);
        sender.send(body);
      }
    }
    return null;
  }
}
