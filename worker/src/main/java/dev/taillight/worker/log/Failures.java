package dev.taillight.worker.log;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads exceptions, whose own methods are user code that may throw or form cycles. */
public final class Failures {
  private static final int LONGEST_CHAIN = 32;

  private Failures() {}

  /** The text of {@code printStackTrace}, or as much of it as the exception allows. */
  public static String traceOf(Throwable thrown) {
    StringWriter trace = new StringWriter();
    try {
      thrown.printStackTrace(new PrintWriter(trace));
    } catch (RuntimeException | StackOverflowError e) {
      trace
          .append(thrown.getClass().getName())
          .append(" (printing it threw ")
          .append(e.getClass().getName())
          .append(")\n");
      Arrays.stream(thrown.getStackTrace()).forEach(frame -> trace.append("\tat " + frame + "\n"));
    }
    return trace.toString();
  }

  /** The innermost cause, which is the user's exception rather than Beam's wrappers. */
  public static Throwable innermostOf(Throwable thrown) {
    return chainOf(thrown).reduce((outer, inner) -> inner).orElse(thrown);
  }

  /** The class and message of the innermost cause. */
  public static String rootCauseOf(Throwable thrown) {
    return innermostOf(thrown).toString();
  }

  /** Whether Beam marked this failure as thrown by the user's code. */
  static boolean isUserCode(@Nullable Throwable thrown) {
    return chainOf(thrown)
        .anyMatch(
            cause ->
                cause.getClass().getName().equals("org.apache.beam.sdk.util.UserCodeException"));
  }

  private static Stream<Throwable> chainOf(@Nullable Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(LONGEST_CHAIN);
  }
}
