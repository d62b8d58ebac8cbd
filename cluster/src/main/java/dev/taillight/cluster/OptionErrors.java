package dev.taillight.cluster;

import dev.taillight.worker.log.Failures;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Beam's errors about options, in the words of someone who typed a flag. */
final class OptionErrors {
  private static final Pattern UNKNOWN =
      Pattern.compile("missing a property named '([^']*)'\\.(?: Did you mean (.*))?");

  private static final Pattern NOT_A_CHOICE =
      Pattern.compile(
          "from String \"(.*?)\": not one of the values accepted for Enum class: \\[(.*?)]");

  private OptionErrors() {}

  static String explain(Throwable error, List<String> arguments) {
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
    Matcher choice = NOT_A_CHOICE.matcher(message);
    if (choice.find()) {
      // The parser does not know which option it reads.
      String given =
          arguments.stream()
              .filter(argument -> argument.endsWith("=" + choice.group(1)))
              .findFirst()
              .orElse(choice.group(1));
      return "%s is not known. Use one of %s.".formatted(given, choice.group(2));
    }
    // Beam's own message often only says that parsing failed. The innermost one says why.
    Throwable cause = Failures.innermostOf(error);
    String why =
        cause.equals(error)
            ? ""
            : " " + String.valueOf(cause.getMessage()).replaceFirst("(?s)\\s+at \\[Source.*", "");
    return "Bad pipeline option: "
        + message
        + (message.endsWith(".") || why.isEmpty() ? "" : ":")
        + why;
  }
}
