package dev.taillight.server;

/** The server cannot start. The message is one line for the user, with the cause and the remedy. */
public final class StartException extends Exception {
  private static final long serialVersionUID = 1;

  StartException(String message) {
    super(message);
  }

  StartException(String message, Throwable cause) {
    super(message, cause);
  }
}
