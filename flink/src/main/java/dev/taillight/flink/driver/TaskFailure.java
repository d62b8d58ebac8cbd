package dev.taillight.flink.driver;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One task's entry in a job's exception history, where the exception is only text. */
record TaskFailure(String vertexName, int index, int attempt, String taskManager, String trace) {
  private static final Pattern TASK_NAME =
      Pattern.compile("(?s)(.*) \\((\\d+)/\\d+\\) - execution #(\\d+)");
  private static final Pattern FRAME =
      Pattern.compile("(?m)^\tat (?:\\S*/)?([^\\s/(]+)\\.([^.\\s(]+)\\(");
  private static final String FLINKS =
      "(?:Caused by: )?(?:org\\.apache\\.flink\\.|java\\.util\\.concurrent\\.TimeoutException)";

  /** What the job manager fails a task with when it gives up the task's own task manager. */
  private static final Pattern LOSS =
      Pattern.compile(
          FLINKS
              + ".*(TaskManager with id .*(is no longer reachable|timed out)|TaskExecutor is"
              + " shutting down).*");

  /** What a task fails with when the task manager that it reads from does not answer. */
  private static final Pattern BROKEN_CONNECTION =
      Pattern.compile(FLINKS + "\\S*(Transport|PartitionConnection|PartitionNotFound)Exception.*");

  /** The task failures of an answer to {@code /jobs/ID/exceptions}, oldest first. */
  static Set<TaskFailure> allIn(JsonNode exceptions) {
    Deque<JsonNode> entries = new ArrayDeque<>();
    for (JsonNode root : exceptions.at("/exceptionHistory/entries")) {
      root.path("concurrentExceptions").forEach(entries::addFirst);
      entries.addFirst(root);
    }
    Set<TaskFailure> failures = new LinkedHashSet<>();
    for (JsonNode entry : entries) {
      Matcher task = TASK_NAME.matcher(entry.path("taskName").asText());
      if (task.matches()) {
        failures.add(
            new TaskFailure(
                task.group(1),
                Integer.parseInt(task.group(2)) - 1,
                Integer.parseInt(task.group(3)),
                entry.path("taskManagerId").asText(),
                entry.path("stacktrace").asText()));
      }
    }
    return failures;
  }

  boolean isClusterTrouble() {
    return linesLike(LOSS).findAny().or(() -> linesLike(BROKEN_CONNECTION).findAny()).isPresent();
  }

  /** Flink's words, if it has given this task manager up. */
  Optional<String> lossOf(String id) {
    return id.equals(taskManager)
        ? linesLike(LOSS).findFirst().map(TaskFailure::messageOf)
        : Optional.empty();
  }

  /** Flink's words, if this task manager stopped answering another. */
  Optional<String> suspicionOf(String id) {
    return linesLike(BROKEN_CONNECTION)
        .filter(line -> line.contains("[ " + id + " ]") || line.contains("[ " + id + "("))
        .findFirst()
        .map(TaskFailure::messageOf);
  }

  /** A chain of causes with the trace's frames, for finding the step. */
  Throwable frames() {
    Throwable inner = null;
    String[] causes = trace.split("\nCaused by: ");
    for (int cause = causes.length - 1; cause >= 0; cause--) {
      inner = new Throwable(null, inner);
      inner.setStackTrace(
          FRAME
              .matcher(causes[cause])
              .results()
              .map(frame -> new StackTraceElement(frame.group(1), frame.group(2), null, -1))
              .toArray(StackTraceElement[]::new));
    }
    return requireNonNull(inner);
  }

  private Stream<String> linesLike(Pattern pattern) {
    return trace.lines().filter(pattern.asMatchPredicate());
  }

  private static String messageOf(String line) {
    return line.replaceFirst("^(Caused by: )?([\\w.$]+Exception: )+", "");
  }
}
