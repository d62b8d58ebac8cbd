package dev.taillight.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/**
 * Passes connections on to a server on loopback, and keeps all that is sent to it. It can be cut or
 * slowed.
 */
public final class Wiretap implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<ByteArrayOutputStream> sent = new ConcurrentLinkedQueue<>();

  private final Queue<Socket> clients = new ConcurrentLinkedQueue<>();
  private volatile boolean cut;
  private volatile Duration delay = Duration.ZERO;

  public Wiretap(String serverUrl) throws IOException {
    int port = URI.create(serverUrl).getPort();
    run(() -> {
      while (true) {
        Socket client = listener.accept();
        clients.add(client);
        run(() -> connect(client, port));
      }
    });
  }

  /** Breaks every connection, and each new one. */
  public void cut() throws IOException {
    cut = true;
    for (Socket client : clients) {
      client.close();
    }
  }

  /** Passes all on again, each 8 KiB after this delay. */
  public void mend(Duration delay) {
    this.delay = delay;
    cut = false;
  }

  public String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  public String requests() {
    return sent.stream().map(bytes -> bytes.toString(UTF_8)).collect(Collectors.joining());
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  /** Each ends by the closing of a socket, which is no failure. */
  private void run(Callable<?> work) {
    Future<?> _ = threads.submit(work);
  }

  private boolean connect(Socket client, int port) throws IOException, InterruptedException {
    try (client) {
      if (cut) {
        return false;
      }
      Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
      ByteArrayOutputStream copy = new ByteArrayOutputStream();
      sent.add(copy);
      run(() -> pass(server, client, OutputStream.nullOutputStream()));
      return pass(client, server, copy);
    }
  }

  private boolean pass(Socket from, Socket to, OutputStream copy)
      throws IOException, InterruptedException {
    try (from;
        to) {
      byte[] buffer = new byte[8192];
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        Thread.sleep(delay.toMillis());
        copy.write(buffer, 0, length);
        to.getOutputStream().write(buffer, 0, length);
      }
    }
    return true;
  }
}
