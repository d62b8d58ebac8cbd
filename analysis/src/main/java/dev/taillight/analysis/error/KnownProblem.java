package dev.taillight.analysis.error;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A trouble that has a troubleshooting guide. It is known by a message, or by an exception's type.
 */
public enum KnownProblem {
  THROTTLING("Worker logs were throttled", List.of("^Throttling logger \\S+ It used up")),
  HOT_KEY("A hot key was detected", List.of("^A hot key .{0,400}?was detected")),
  STUCK_STEP(
      "A step is stuck in a lengthy operation",
      List.of("^Operation ongoing (?:in|for) ", "^Processing stuck in step ")),
  OUT_OF_MEMORY(
      "A worker ran out of memory",
      List.of(
          "Worker \\S+ (?:ran out of memory|was killed \\(SIGKILL\\))",
          "SDK harness was killed \\(SIGKILL\\)",
          "Out of memory: Kill",
          "fatal error: runtime: out of memory",
          "^java.lang.OutOfMemoryError"),
      "java.lang.OutOfMemoryError",
      "MemoryError"),
  JVM_CRASH(
      "A worker's JVM crashed",
      List.of(
          "Worker \\S+ crashed inside the JVM",
          "A fatal error has been detected by the Java Runtime Environment")),
  HARNESS_EXIT(
      "An SDK harness exited",
      List.of("The SDK harness (?:exited with code|could not be started)")),
  MISSING_CLASS(
      "A class or module is missing on the workers",
      List.of(),
      "java.lang.ClassNotFoundException",
      "java.lang.NoClassDefFoundError",
      "java.lang.NoSuchMethodError",
      "java.lang.NoSuchFieldError",
      "ModuleNotFoundError"),
  UNSERIALIZABLE(
      "A DoFn cannot be serialized",
      List.of(),
      "java.io.NotSerializableException",
      "_pickle.PicklingError"),
  LOST_SHUFFLE(
      "Shuffle data was lost",
      List.of("^Output of .{0,2000}? was lost after"),
      "org.apache.spark.shuffle.FetchFailedException",
      "org.apache.spark.shuffle.MetadataFetchFailedException",
      "org.apache.flink.runtime.io.network.partition.PartitionNotFoundException",
      "org.apache.flink.runtime.io.network.partition.consumer.PartitionConnectionException");

  private static final int LONGEST_READ = 2500;

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // From toList.
  private final List<Pattern> messages;

  @SuppressWarnings("ImmutableEnumChecker") // From Set.of.
  private final Set<String> types;

  /** Each pattern begins with plain text, which is quick to look for. */
  KnownProblem(String title, List<String> messages, String... types) {
    this.title = title;
    this.messages =
        messages.stream().map(message -> Pattern.compile(message, Pattern.DOTALL)).toList();
    this.types = Set.of(types);
  }

  static Optional<KnownProblem> inMessage(String text) {
    for (KnownProblem problem : values()) {
      for (Pattern message : problem.messages) {
        if (message.matcher(text).region(0, Math.min(LONGEST_READ, text.length())).find()) {
          return Optional.of(problem);
        }
      }
    }
    return Optional.empty();
  }

  static Optional<KnownProblem> in(Trace trace) {
    // This one is there, and failed in its static initializer.
    if (trace.message().startsWith("Could not initialize class")) {
      return Optional.empty();
    }
    if (trace.message().startsWith("The SDK harness ")) {
      return inMessage(trace.message());
    }
    return Stream.of(values())
        .filter(problem ->
            problem.types.contains(trace.type())
                || !Collections.disjoint(problem.types, trace.wrappers()))
        .findFirst();
  }

  public String title() {
    return title;
  }

  /** The path of its guide on the server. */
  public String guide() {
    return "/guides/" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
