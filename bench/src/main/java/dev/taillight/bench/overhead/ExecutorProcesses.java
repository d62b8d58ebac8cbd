package dev.taillight.bench.overhead;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The executors, seen from the driver. The embedded cluster makes them its children, so Linux adds
 * each one's CPU time to the driver's account when it exits. Nothing has to run inside them.
 */
final class ExecutorProcesses {
  static final Path OWN_STATUS = Path.of("/proc/self/stat");

  private static final String CLASS_PATH = "spark.executor.extraClassPath";
  private static final Pattern TAILLIGHT_JAR =
      Pattern.compile("taillight-(?!bench\\.)[\\w-]+\\.jar");

  // See proc(5). Fields are counted from the first after the command's name.
  private static final int CHILDREN_USER_TICKS = 13;
  private static final int CHILDREN_SYSTEM_TICKS = 14;
  private static final double TICKS_PER_SECOND = 100;

  private final boolean watched;
  private final long ticksBefore = childrenTicks();
  private final Set<ProcessHandle> seen = new HashSet<>();

  private ExecutorProcesses(boolean watched) throws IOException {
    this.watched = watched;
  }

  /** Call this before the job starts. */
  static ExecutorProcesses prepare(boolean watched) throws IOException {
    if (!watched) {
      // Beam would load Taillight's registrars from these jars, even on the stock runner.
      System.setProperty(
          CLASS_PATH,
          Stream.of(System.getProperty(CLASS_PATH).split(File.pathSeparator))
              .filter(TAILLIGHT_JAR.asPredicate().negate())
              .collect(Collectors.joining(File.pathSeparator)));
    }
    return new ExecutorProcesses(watched);
  }

  /** Notes the executors that are running now. */
  void look() {
    for (ProcessHandle child : ProcessHandle.current().children().toList()) {
      String command = commandOf(child);
      if (command.contains("CoarseGrainedExecutorBackend")
          && seen.add(child)
          && TAILLIGHT_JAR.matcher(command).find() != watched) {
        throw new IllegalStateException(
            "Taillight's jars belong on the watched executors alone, but one ran " + command);
      }
    }
  }

  /** Waits for the executors to exit, and gives their user and system time on all threads. */
  double awaitCpuSeconds() throws IOException {
    if (seen.size() != Overhead.WORKERS) {
      throw new IllegalStateException(
          "The job ran on %d executors and not on %d.".formatted(seen.size(), Overhead.WORKERS));
    }
    seen.forEach(executor -> executor.onExit().orTimeout(1, TimeUnit.MINUTES).join());
    return (childrenTicks() - ticksBefore) / TICKS_PER_SECOND;
  }

  private static long childrenTicks() throws IOException {
    String status = Files.readString(OWN_STATUS);
    String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ");
    return Long.parseLong(fields[CHILDREN_USER_TICKS])
        + Long.parseLong(fields[CHILDREN_SYSTEM_TICKS]);
  }

  // ProcessHandle.info() gives up on a command line as long as Spark's.
  private static String commandOf(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc", Long.toString(process.pid()), "cmdline"));
    } catch (IOException _) {
      // It has just exited.
      return "";
    }
  }
}
