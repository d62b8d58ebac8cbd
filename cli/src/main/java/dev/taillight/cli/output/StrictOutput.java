package dev.taillight.cli.output;

import dev.taillight.cli.error.CommandException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;

/** Standard output whose failures end the command, where a {@link PrintWriter} would hide them. */
public final class StrictOutput extends OutputStream {
  private final OutputStream out;

  /** The other end of the pipe has read all that it wants, as {@code head} does. */
  public static final class ReaderGone extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public StrictOutput(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      // Java gives the system's words for EPIPE, and not its number.
      if (String.valueOf(e.getMessage()).contains("pipe")) {
        throw new ReaderGone();
      }
      throw new CommandException("Cannot write the output: " + e.getMessage() + ".", e);
    }
  }
}
