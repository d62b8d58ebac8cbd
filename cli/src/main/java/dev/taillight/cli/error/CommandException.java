package dev.taillight.cli.error;

import static java.util.Objects.requireNonNull;

/**
 * Ends a command with one line on standard error and a non-zero exit. Give the cause and the
 * remedy.
 */
public class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CommandException(String message) {
    super(message);
  }

  public CommandException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
