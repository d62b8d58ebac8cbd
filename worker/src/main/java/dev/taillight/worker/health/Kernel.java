package dev.taillight.worker.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Linux tells of this process. Where a file is missing, as on other systems, a number is 0.
 */
record Kernel(Path root) {
  static final Kernel HOST = new Kernel(Path.of("/"));

  private static final Pattern CPU_GROUP =
      Pattern.compile("(?m)^\\d+:((?:[^:]*,)?cpu(?:,[^:]*)?|):/(.*)$");
  private static final Pattern THROTTLED =
      Pattern.compile("(?m)^throttled_(usec|time) (\\d{1,18})$");

  /**
   * The 12th field of {@code stat}, counted from the one after the command, which may hold spaces.
   */
  private static final int MAJOR_FAULTS = 9;

  /** The calling thread's {@code schedstat}, under a name that other threads can use. */
  Optional<Path> scheduleOfThisThread() {
    try {
      Path proc = root.resolve("proc");
      return Optional.of(
          proc.resolve(Files.readSymbolicLink(proc.resolve("thread-self"))).resolve("schedstat"));
    } catch (IOException | UnsupportedOperationException e) {
      return Optional.empty();
    }
  }

  /**
   * The time that a thread has spent on a run queue, which is the second number, in nanoseconds.
   */
  static long cpuWaitMillis(Path schedule) {
    return TimeUnit.NANOSECONDS.toMillis(number(read(schedule), 1));
  }

  static long cpuMillis(Path schedule) {
    return TimeUnit.NANOSECONDS.toMillis(number(read(schedule), 0));
  }

  /** The {@code schedstat} of each of another process's threads. */
  List<Path> schedulesOf(long pid) {
    File[] threads = root.resolve("proc/" + pid + "/task").toFile().listFiles();
    return Stream.ofNullable(threads)
        .flatMap(Stream::of)
        .map(thread -> thread.toPath().resolve("schedstat"))
        .toList();
  }

  /** By a signal or a debugger. */
  boolean isStopped(long pid) {
    String stat = read(root.resolve("proc/" + pid + "/stat"));
    return stat.regionMatches(true, stat.lastIndexOf(')') + 1, " T", 0, 2);
  }

  long majorFaults() {
    String stat = read(root.resolve("proc/self/stat"));
    return number(stat.substring(stat.lastIndexOf(')') + 1).strip(), MAJOR_FAULTS);
  }

  /**
   * The {@code cpu.stat} of this process's control group, of version 1 or 2. A container often has
   * its own group mounted at the top, and not under the path that the kernel names.
   */
  Optional<Path> cpuStatOfContainer() {
    return CPU_GROUP
        .matcher(read(root.resolve("proc/self/cgroup")))
        .results()
        .flatMap(group -> {
          Path mount = root.resolve("sys/fs/cgroup").resolve(group.group(1).isEmpty() ? "" : "cpu");
          return Stream.of(mount.resolve(group.group(2)), mount);
        })
        .map(folder -> folder.resolve("cpu.stat"))
        .filter(stat -> THROTTLED.matcher(read(stat)).find())
        .findFirst();
  }

  static long throttledMillis(Path cpuStat) {
    Matcher line = THROTTLED.matcher(read(cpuStat));
    return line.find()
        ? Long.parseLong(line.group(2)) / (line.group(1).equals("usec") ? 1000 : 1_000_000)
        : 0;
  }

  private static long number(String fields, int index) {
    String[] each = fields.split(" ", index + 2);
    try {
      return each.length > index ? Long.parseLong(each[index].strip()) : 0;
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  // A channel would be closed by the interrupt of a work item that is being cancelled.
  private static String read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }
}
