package dev.taillight.cluster.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.cluster.Launcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/** Ends the run if no executor can start. A standalone master would try again without end. */
public final class StartupWatch extends SparkListener {
  private static final int TRIES_PER_WORKER = 3;
  private static final int LINES_SHOWN = 3;

  private final Set<String> failed = new HashSet<>();

  private boolean settled;

  @Override
  public void onExecutorAdded(SparkListenerExecutorAdded added) {
    settled = true;
  }

  @Override
  public void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
    if (!settled
        && failed.add(removed.executorId())
        && failed.size() == TRIES_PER_WORKER * Launcher.workers()) {
      settled = true;
      // Exiting stops the context, which waits for this listener's thread.
      new Thread(() ->
          Launcher.abort(
              "No executor can start. Check the --conf settings. One said: "
                  + outputOf(removed.executorId())))
          .start();
    }
  }

  private static String outputOf(String executorId) {
    try (Stream<Path> files = Files.walk(Launcher.scratch())) {
      List<String> lines = new ArrayList<>();
      for (Path file :
          files
              .filter(path ->
                  path.endsWith(executorId + "/stdout") || path.endsWith(executorId + "/stderr"))
              .sorted()
              .toList()) {
        new String(Files.readAllBytes(file), UTF_8)
            .lines()
            .filter(line ->
                !line.isBlank()
                    && !line.matches(
                        "Spark Executor Command.*|=+|\\s+at .*|.* INFO .*|Using Spark's"
                            + " default.*"))
            .forEach(lines::add);
      }
      return lines.stream().limit(LINES_SHOWN).collect(Collectors.joining(" "));
    } catch (IOException | UncheckedIOException e) {
      return "(its output cannot be read: " + e.getMessage() + ")";
    }
  }
}
