package dev.taillight.analysis.error;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.log.Severity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an entry says went wrong.
 *
 * @param kind is equal for one bug. Several bugs in one function share it too, and {@link Sites}
 *     parts those
 * @param frame the user's own, if the trace has one
 */
public record Fault(
    String kind,
    String title,
    String message,
    Optional<Frame> frame,
    Optional<KnownProblem> problem) {
  public static final String REPORTED =
      "type.googleapis.com/google.devtools.clouderrorreporting.v1beta1.ReportedErrorEvent";

  private static final List<String> TRACE_KEYS = List.of("stack_trace", "exception", "message");
  private static final int LONGEST_MESSAGE = 300;

  /** A trace at DEBUG or INFO is one that its code expected. */
  public static Optional<Fault> in(LogEntry entry) {
    if (entry.severity() != Severity.DEFAULT && !entry.severity().isAtLeast(Severity.WARNING)) {
      return Optional.empty();
    }
    String message = entry.textPayload() != null ? entry.textPayload() : textAt(entry, "message");
    String step = entry.resource().labels().getOrDefault("step_id", "");
    return KnownProblem.inMessage(message)
        .map(problem ->
            of(
                problem,
                problem == KnownProblem.HOT_KEY || problem == KnownProblem.STUCK_STEP ? step : "",
                message,
                Optional.empty()))
        .or(() ->
            Stream.concat(
                    TRACE_KEYS.stream().map(key -> textAt(entry, key)),
                    Stream.ofNullable(entry.textPayload()))
                .flatMap(text -> Trace.in(text).stream())
                .findFirst()
                .map(Fault::of))
        .or(() ->
            textAt(entry, "@type").equals(REPORTED)
                ? Optional.of(reported(entry, message))
                : Optional.empty());
  }

  /** The message and the trace, as one text. */
  public static String textOf(LogEntry entry) {
    return entry.textPayload() != null
        ? entry.textPayload()
        : Stream.of("message", "exception", "stack_trace")
            .map(key -> textAt(entry, key))
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining("\n"));
  }

  private static Fault of(Trace trace) {
    List<Frame> blamed = trace.blamed();
    Optional<Frame> frame =
        blamed.stream().filter(each -> each.owner() == Frame.Owner.USER).findFirst();
    Optional<KnownProblem> problem = KnownProblem.in(trace);
    String summary = trace.type() + (trace.message().isEmpty() ? "" : ": " + trace.message());
    if (problem.isPresent()) {
      // Memory runs out and a fetch fails wherever the work happens to be.
      boolean named =
          problem.get() == KnownProblem.MISSING_CLASS
              || problem.get() == KnownProblem.UNSERIALIZABLE;
      return of(
          problem.get(), named ? firstLine(trace.message()).replace('/', '.') : "", summary, frame);
    }
    String kind =
        trace.type()
            + blamed.stream().map(each -> " " + each.function()).collect(Collectors.joining());
    return new Fault(kind, firstLine(summary), firstLine(trace.message()), frame, Optional.empty());
  }

  private static Fault of(
      KnownProblem problem, String subject, String message, Optional<Frame> frame) {
    return new Fault(
        problem + " " + subject,
        problem.title() + (subject.isEmpty() ? "" : ": " + subject),
        firstLine(message),
        frame,
        Optional.of(problem));
  }

  /**
   * With no trace, an event is known by its first plain words and the function that reported it.
   */
  private static Fault reported(LogEntry entry, String message) {
    Object function =
        entry.jsonPayload() != null
                && entry.jsonPayload().get("context") instanceof Map<?, ?> context
                && context.get("reportLocation") instanceof Map<?, ?> place
            ? place.get("functionName")
            : null;
    String words =
        Sites.wordsOf(firstLine(message)).stream()
            .filter(word -> !word.equals(Sites.ANY))
            .limit(3)
            .collect(Collectors.joining(" "));
    return new Fault(
        words + " " + function,
        firstLine(message),
        firstLine(message),
        Optional.empty(),
        Optional.empty());
  }

  private static String firstLine(String text) {
    String line = text.lines().findFirst().orElse("");
    return line.length() <= LONGEST_MESSAGE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, line.codePointCount(0, LONGEST_MESSAGE) - 1))
            + "…";
  }

  private static String textAt(LogEntry entry, String key) {
    return entry.jsonPayload() != null && entry.jsonPayload().get(key) instanceof String text
        ? text
        : "";
  }
}
