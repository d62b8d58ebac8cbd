package dev.taillight.cluster;

import dev.taillight.worker.log.Failures;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Beam's errors about options, in the words of someone who typed a flag. */
final class OptionErrors {
  private static final Pattern UNKNOWN =
      Pattern.compile("missing a property named '([^']*)'\\.(?: Did you mean (.*))?");

  private OptionErrors() {}

  static String explain(Throwable error) {
    String message = String.valueOf(error.getMessage());
    if (message.matches(
        "(?s).*(named '(engine|workers|conf|class|url|data)'|does not begin with '--').*")) {
      return "The pipeline refuses an argument: %s. Options of taillight run, such as --engine and --workers, go before the jar, and the pipeline's are written --name=value."
          .formatted(
              message.replaceFirst(".*missing a property named ('\\w+').*", "it has no option $1"));
    }
    Matcher unknown = UNKNOWN.matcher(message);
    if (unknown.find()) {
      return "The pipeline has no option --%s. %s"
          .formatted(
              unknown.group(1),
              unknown.group(2) == null
                  ? "Put --help after the jar to list its options."
                  : "Did you mean " + unknown.group(2));
    }
    // Beam's own message often only says that parsing failed. The innermost one says why.
    Throwable cause = Failures.innermostOf(error);
    String why =
        cause == error
            ? ""
            : " " + String.valueOf(cause.getMessage()).replaceFirst("(?s)\\s+at \\[Source.*", "");
    return "Bad pipeline option: "
        + message
        + (message.endsWith(".") || why.isEmpty() ? "" : ":")
        + why;
  }
}
