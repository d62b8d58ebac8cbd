package dev.taillight.bench.remedies;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Stops and continues one of this driver's own executors in bursts, from the moment that it is the
 * second to begin a stage. Its host's later executors suffer the same, if the case says so.
 */
final class SlowedWorker implements AutoCloseable {
  private static final double RUNNING_SECONDS = 0.1;
  private static final String BURSTS =
      "trap 'kill -CONT $0; exit' TERM; while kill -STOP $0; do sleep $1; kill -CONT $0; sleep $2;"
          + " done";

  private final Case fault;
  private final Path folder;
  private final Map<Long, Process> slowed = new HashMap<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private String host = "";

  SlowedWorker(Case fault, Path folder) {
    this.fault = fault;
    this.folder = folder;
  }

  static Path checkInsFile(Path folder) {
    return folder.resolve("check-ins");
  }

  /** A work item says that it has begun. */
  static void checkIn(Path folder, int stage) throws IOException {
    Files.writeString(
        checkInsFile(folder),
        "%d %d %d%n".formatted(stage, ProcessHandle.current().pid(), System.currentTimeMillis()),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  static long firstCheckIn(Path folder) throws IOException {
    return Long.parseLong(checkIns(folder).getFirst()[2]);
  }

  void start() {
    if (fault.slowness() > 1) {
      Object _ = timer.scheduleWithFixedDelay(this::look, 0, 50, TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void close() throws InterruptedException {
    timer.shutdown();
    boolean _ = timer.awaitTermination(1, TimeUnit.MINUTES);
    slowed.values().forEach(Process::destroy);
    if (fault.slowness() > 1 && slowed.isEmpty()) {
      throw new IllegalStateException("No executor was slowed.");
    }
  }

  private void look() {
    try {
      if (slowed.isEmpty()) {
        List<String[]> begun =
            checkIns(folder).stream()
                .filter(line -> line[0].equals(fault.midJob() ? "2" : "1"))
                .toList();
        if (begun.size() >= 2) {
          long victim = Long.parseLong(begun.get(1)[1]);
          host = hostOf(victim);
          slow(victim);
        }
      } else if (fault.host()) {
        for (ProcessHandle child : ProcessHandle.current().children().toList()) {
          if (!slowed.containsKey(child.pid()) && hostOf(child.pid()).equals(host)) {
            slow(child.pid());
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void slow(long pid) throws IOException {
    slowed.put(
        pid,
        new ProcessBuilder(
                "bash",
                "-c",
                BURSTS,
                Long.toString(pid),
                Double.toString(RUNNING_SECONDS * (fault.slowness() - 1)),
                Double.toString(RUNNING_SECONDS))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start());
  }

  private static List<String[]> checkIns(Path folder) throws IOException {
    Path file = checkInsFile(folder);
    return Files.exists(file)
        ? Files.readAllLines(file).stream().map(line -> line.split(" ")).toList()
        : List.of();
  }

  private static String hostOf(long pid) {
    try {
      List<String> command =
          List.of(Files.readString(Path.of("/proc/" + pid + "/cmdline")).split("\0"));
      return command.contains("--hostname")
          ? command.get(command.indexOf("--hostname") + 1)
          : "none";
    } catch (IOException _) {
      // It has just exited.
      return "none";
    }
  }
}
