package dev.taillight.worker.delivery;

import dev.taillight.model.wire.Credentials;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * A connection that is written without ever waiting, with or without TLS, and that is not to be
 * answered. Any fault closes it. For one thread at a time.
 */
final class OneWayConnection {
  private static final int CONNECT_MILLIS = 2000;

  private final SocketChannel channel;
  private final @Nullable TlsSession tls;
  private ByteBuffer unwritten = ByteBuffer.allocate(0);

  private OneWayConnection(SocketChannel channel, @Nullable TlsSession tls) {
    this.channel = channel;
    this.tls = tls;
  }

  /** Waits for the connection and its handshake. */
  static OneWayConnection open(URI server, Credentials credentials) throws IOException {
    boolean secure = server.getScheme().equals("https");
    int port = server.getPort() < 0 ? server.toURL().getDefaultPort() : server.getPort();
    SocketChannel channel = SocketChannel.open();
    try {
      channel.socket().connect(new InetSocketAddress(server.getHost(), port), CONNECT_MILLIS);
      channel.socket().setTcpNoDelay(true);
      channel.socket().setSoTimeout(CONNECT_MILLIS);
      TlsSession tls =
          secure ? TlsSession.begin(channel, server.getHost(), port, credentials) : null;
      channel.configureBlocking(false);
      return new OneWayConnection(channel, tls);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** Writes what fits of the last bytes, and says whether the next may follow. */
  boolean isReady() {
    try {
      if (unwritten.hasRemaining()) {
        channel.write(unwritten);
      }
    } catch (IOException e) {
      close();
    }
    return channel.isOpen() && !unwritten.hasRemaining();
  }

  /** Only when it is ready. What the system does not take at once is kept. */
  void write(byte[] bytes) {
    try {
      // A session ticket that is unread at this process's death would reset the connection.
      if (tls != null && tls.isAnswered(channel)) {
        close();
      }
      unwritten = tls == null ? ByteBuffer.wrap(bytes) : tls.seal(bytes);
      channel.write(unwritten);
    } catch (IOException e) {
      close();
    }
  }

  /** Anything to read is a refusal or the connection's end. */
  boolean isOpen() {
    try {
      if (tls == null ? channel.read(ByteBuffer.allocate(1)) != 0 : tls.isAnswered(channel)) {
        close();
      }
    } catch (IOException e) {
      close();
    }
    return isReady() || channel.isOpen();
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // It is of no more use either way.
    }
  }
}
