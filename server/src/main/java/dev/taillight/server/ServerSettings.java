package dev.taillight.server;

import java.nio.file.Path;

/**
 * How to start a server.
 *
 * @param port 0 for any free one
 * @param token what callers must present; empty for none, which is allowed on loopback only
 */
public record ServerSettings(Path data, String host, int port, String token) {
  /** Leaves the token out. */
  @Override
  public String toString() {
    return "%s on %s:%d".formatted(data, host, port);
  }
}
