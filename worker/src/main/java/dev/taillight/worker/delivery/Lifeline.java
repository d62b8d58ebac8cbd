package dev.taillight.worker.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an error from dying with its process. The logging thread hands a copy to the operating
 * system, on an open connection to {@link Protocol#LIFELINE} and without waiting, and the system
 * sends it even if the JVM halts next. The server never answers: a process that dies with unread
 * data resets its connections, which would discard what was not sent yet.
 */
final class Lifeline {
  private static final long FIRST_CONNECT_MILLIS = 250;

  /** A new JVM takes far longer over its first handshake than over a connection. */
  private static final long FIRST_HANDSHAKE_MILLIS = 2000;

  private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Proxies close a connection that is silent for long. */
  private static final int CHECKS_PER_KEEPALIVE = 20;

  private final ServerClient server;
  private final BiFunction<Long, List<LogLine>, Report> frames;
  private final CountDownLatch tried = new CountDownLatch(1);

  private volatile long delivered;
  private volatile boolean closed;
  private volatile @Nullable Thread keeper;
  private @Nullable OneWayConnection connection;
  private long errors;

  /** Frames are made from the number of the next error, and that error or none. */
  Lifeline(ServerClient server, BiFunction<Long, List<LogLine>, Report> frames) {
    this.server = server;
    this.frames = frames;
  }

  /** Waits a moment for the connection, so that a worker's very first error is covered. */
  void start() {
    keeper = OwnThreads.start("taillight-lifeline", this::keep);
    try {
      tried.await(
          server.url().startsWith("https:") ? FIRST_HANDSHAKE_MILLIS : FIRST_CONNECT_MILLIS,
          TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Copies the next error, unless there is no connection or its buffer is full. */
  synchronized void send(Supplier<LogLine> error) {
    errors++;
    offer(() -> chunkOf(frames.apply(errors, List.of(error.get()))));
  }

  /** The errors up to this number have been acknowledged in reports. */
  void delivered(long error) {
    delivered = error;
  }

  /** Ends the body in good order, so that the server lets go of what it holds. */
  synchronized void close() {
    closed = true;
    LockSupport.unpark(keeper);
    offer(() -> "0\r\n\r\n".getBytes(UTF_8));
    if (connection != null) {
      connection.close();
    }
  }

  private void keep() {
    long told = 0;
    for (long check = 0; !closed; check++) {
      if (!isConnected()) {
        connect();
      } else if (told != delivered || check % CHECKS_PER_KEEPALIVE == 0) {
        told = delivered;
        sendReceipt();
      }
      tried.countDown();
      LockSupport.parkNanos(CHECK_NANOS);
    }
  }

  private void connect() {
    URI uri = URI.create(server.url() + Protocol.LIFELINE);
    String head =
        "POST %s HTTP/1.1\r\nHost: %s\r\n%sContent-Type: application/x-ndjson\r\nTransfer-Encoding: chunked\r\n\r\n"
            .formatted(
                uri.getRawPath(),
                uri.getRawAuthority(),
                server
                    .credentials()
                    .authorization()
                    .map(value -> "Authorization: " + value + "\r\n")
                    .orElse(""));
    try {
      begin(OneWayConnection.open(uri, server.credentials()), head);
    } catch (IOException e) {
      // The sender says that the server is away.
    }
  }

  private synchronized void begin(OneWayConnection opened, String head) {
    connection = opened;
    if (closed) {
      opened.close();
    }
    offer(() -> head.getBytes(UTF_8));
    sendReceipt();
  }

  private synchronized void sendReceipt() {
    offer(() -> chunkOf(frames.apply(delivered + 1, List.of())));
  }

  private synchronized boolean isConnected() {
    return connection != null && connection.isOpen();
  }

  private void offer(Supplier<byte[]> bytes) {
    if (connection != null && connection.isReady()) {
      connection.write(bytes.get());
    }
  }

  private static byte[] chunkOf(Report frame) {
    byte[] json = Wire.encode(frame);
    byte[] size = (Integer.toHexString(json.length + 1) + "\r\n").getBytes(UTF_8);
    return ByteBuffer.allocate(size.length + json.length + 3)
        .put(size)
        .put(json)
        .put(new byte[] {'\n', '\r', '\n'})
        .array();
  }
}
