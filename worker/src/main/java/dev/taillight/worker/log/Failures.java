package dev.taillight.worker.log;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads exceptions, whose own methods are user code that may throw or form cycles. */
public final class Failures {
  /** Flink wraps a failure twice for each step that is chained before the one that threw. */
  private static final int LONGEST_CHAIN = 2000;

  private static final Pattern FROM_HARNESS =
      Pattern.compile(
          "java\\.lang\\.RuntimeException: Error received from SDK harness for instruction \\S+ ");

  private Failures() {}

  /** The text of {@code printStackTrace}, or as much of it as the exception allows. */
  public static String traceOf(Throwable thrown) {
    StringWriter trace = new StringWriter();
    try {
      thrown.printStackTrace(new PrintWriter(trace));
      return trace.toString();
    } catch (Throwable e) {
      return chainOf(thrown).stream()
          .map(cause ->
              framesOf(cause)
                  .map(frame -> "\tat " + frame + "\n")
                  .collect(Collectors.joining("", summaryOf(cause) + "\n", "")))
          .collect(Collectors.joining("Caused by: "));
    }
  }

  /** The innermost cause, which is the user's exception rather than Beam's wrappers. */
  public static Throwable innermostOf(Throwable thrown) {
    List<Throwable> chain = chainOf(thrown);
    return chain.get(chain.size() - 1);
  }

  /** The class and message of the innermost cause. */
  public static String rootCauseOf(Throwable thrown) {
    String summary = summaryOf(innermostOf(thrown));
    return fromHarness(summary).map(text -> text.split("\n\n", 2)[0]).orElse(summary);
  }

  /**
   * If a Java trace carries an SDK harness's: what was raised, an empty line, and that trace
   * without Java's around it.
   */
  public static Optional<String> fromHarness(String trace) {
    Matcher harness = FROM_HARNESS.matcher(trace);
    if (!harness.find()) {
      return Optional.empty();
    }
    String error = trace.substring(harness.end()).split("\n\tat ", 2)[0].strip();
    int lastFrame = error.lastIndexOf("\n  File \"");
    Matcher raised = Pattern.compile("\n\\S").matcher(error);
    String headline =
        lastFrame >= 0 && raised.find(lastFrame)
            ? error.substring(raised.start())
            : error.split("goroutine \\d+ \\[", 2)[0];
    return Optional.of(headline.strip() + "\n\n" + error);
  }

  /** Whether Beam marked this failure as thrown by the user's code. */
  static boolean isUserCode(Throwable thrown) {
    return chainOf(thrown).stream()
        .anyMatch(cause ->
            cause.getClass().getName().equals("org.apache.beam.sdk.util.UserCodeException"));
  }

  /** The class and message. */
  public static String summaryOf(Throwable thrown) {
    try {
      return String.valueOf(thrown.toString());
    } catch (Throwable e) {
      return thrown.getClass().getName() + " (printing it threw " + e.getClass().getName() + ")";
    }
  }

  public static Stream<StackTraceElement> framesOf(Throwable thrown) {
    try {
      return List.of(thrown.getStackTrace()).stream();
    } catch (Throwable e) {
      return Stream.empty();
    }
  }

  /** The exception and its causes, each once, the outermost first. */
  public static List<Throwable> chainOf(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    try {
      for (Throwable cause = thrown;
          cause != null && chain.size() < LONGEST_CHAIN && seen.add(cause);
          cause = cause.getCause()) {
        chain.add(cause);
      }
    } catch (Throwable e) {
      // The chain ends at the exception that will not give its cause.
    }
    return chain;
  }
}
