package dev.taillight.worker.delivery;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import dev.taillight.model.wire.Credentials;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.security.NoSuchAlgorithmException;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/** A client's side of TLS, apart from its socket. An {@code SSLSocket} can only wait to write. */
final class TlsSession {
  private final SSLEngine engine;
  private final ByteBuffer received;
  private final ByteBuffer answer;

  private TlsSession(SSLEngine engine) {
    this.engine = engine;
    this.received = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
    this.answer = ByteBuffer.allocate(engine.getSession().getApplicationBufferSize());
  }

  /** Shakes hands on a channel that blocks, and checks that the certificate is that host's. */
  static TlsSession begin(SocketChannel channel, String host, int port, Credentials credentials)
      throws IOException {
    SSLEngine engine = contextOf(credentials).createSSLEngine(host, port);
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    engine.setSSLParameters(parameters);
    engine.beginHandshake();

    TlsSession session = new TlsSession(engine);
    // Only the socket's stream keeps to its time limit.
    ReadableByteChannel in = Channels.newChannel(channel.socket().getInputStream());
    while (engine.getHandshakeStatus() != NOT_HANDSHAKING) {
      switch (engine.getHandshakeStatus()) {
        case NEED_TASK -> engine.getDelegatedTask().run();
        case NEED_WRAP -> channel.write(session.seal(new byte[0]));
        default -> {
          if (!session.openRecord() && in.read(session.received) < 0) {
            throw new EOFException("The server hung up in the handshake.");
          }
        }
      }
    }
    return session;
  }

  ByteBuffer seal(byte[] bytes) throws SSLException {
    int record = engine.getSession().getPacketBufferSize();
    ByteBuffer plain = ByteBuffer.wrap(bytes);
    // The engine wants room for a whole record each time, and a record grows by far less than half.
    ByteBuffer sealed = ByteBuffer.allocate(bytes.length + bytes.length / 2 + 2 * record);
    do {
      if (engine.wrap(plain, sealed).getStatus() != Status.OK) {
        throw new SSLException("The session has ended.");
      }
    } while (plain.hasRemaining());
    return sealed.flip();
  }

  /** Takes in what TLS itself sends, such as a session ticket, and says whether there was more. */
  boolean isAnswered(SocketChannel channel) throws IOException {
    boolean ended = channel.read(received) < 0;
    while (!ended && openRecord()) {
      ended = answer.position() > 0;
    }
    return ended;
  }

  /** False if no whole record has come. */
  private boolean openRecord() throws SSLException {
    Status status = engine.unwrap(received.flip(), answer).getStatus();
    int taken = received.position();
    received.compact();
    if (status != Status.OK && status != Status.BUFFER_UNDERFLOW) {
      throw new SSLException("The session has ended.");
    }
    return taken > 0;
  }

  private static SSLContext contextOf(Credentials credentials) throws SSLException {
    Optional<SSLContext> own = credentials.ownTrust();
    try {
      return own.isPresent() ? own.get() : SSLContext.getDefault();
    } catch (NoSuchAlgorithmException e) {
      throw new SSLException(e);
    }
  }
}
