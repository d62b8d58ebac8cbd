package dev.taillight.beam.job;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns an engine's words for a lost worker into the cause, for the {@code system} log. */
final class WorkerDeaths {
  private static final Pattern EXIT_CODE =
      Pattern.compile("(?i)exit(?:ed)?(?: with)?(?: exit)?(?: code| status)\\W{0,3}(\\d+)");

  private WorkerDeaths() {}

  static String explain(String worker, String reason) {
    Matcher exit = EXIT_CODE.matcher(reason);
    int code = exit.find() && exit.group(1).length() < 4 ? Integer.parseInt(exit.group(1)) : -1;
    String cause;
    // 52 is Spark's exit on an OutOfMemoryError, and 3 the JVM's with ExitOnOutOfMemoryError.
    if (code == 52
        || code == 3
        || reason.matches("(?is).*(OutOfMemory|OOMKilled|exceeding .*memory).*")) {
      cause = "ran out of memory. Give it more, or hold less in memory per element or key";
    } else if (code == 137) {
      cause = "was killed (SIGKILL), as the kernel or a container does when memory runs out";
    } else if (code == 134 || code == 139) {
      cause =
          "crashed inside the JVM or native code. See the hs_err_pid file in its working folder";
    } else if (code == 143) {
      cause = "was told to stop (SIGTERM)";
    } else {
      cause = code >= 0 ? "exited with code " + code : "was lost";
    }
    return "Worker %s %s. The engine says: %s".formatted(worker, cause, reason);
  }
}
