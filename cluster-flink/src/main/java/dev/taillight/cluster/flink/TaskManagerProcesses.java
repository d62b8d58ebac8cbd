package dev.taillight.cluster.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.cluster.Launcher;
import dev.taillight.flink.driver.OwnTaskManagers;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessSpec;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.util.config.memory.ProcessMemoryUtils;

/** Starts task managers as Flink's own script does, and replaces those that die. */
final class TaskManagerProcesses {
  /** Keeps a task manager that dies at once from being started for ever. */
  private static final int MOST_REPLACEMENTS = 100;

  private static final int TAIL_BYTES = 64 << 10;
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("fatal error java\\.lang\\.OutOfMemoryError.*\\R(.*)");
  private static final Pattern EXCEPTION =
      Pattern.compile("(?m)^(?:Caused by: |Error:? |Unrecognized )(.*)");

  private final Path home;
  private final List<String> jvm = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();

  // A task manager lives while its standard input is open, so none of these may be collected.
  private final Map<String, Process> processes = new LinkedHashMap<>();
  private int replacements;

  TaskManagerProcesses(Configuration settings, Path home) {
    this.home = home;
    TaskExecutorProcessSpec memory = TaskExecutorProcessUtils.processSpecFromConfig(settings);
    jvm.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--add-opens="))
        .forEach(jvm::add);
    jvm.addAll(words(ProcessMemoryUtils.generateJvmParametersStr(memory)));
    jvm.add("-Djava.io.tmpdir=" + home);
    jvm.add("-Dlog4j2.configurationFile=classpath:dev/taillight/cluster/flink/log4j2.properties");
    jvm.addAll(words(Launcher.workerFlags()));
    jvm.addAll(words(settings.get(CoreOptions.FLINK_JVM_OPTIONS)));
    jvm.addAll(words(settings.get(CoreOptions.FLINK_TM_JVM_OPTIONS)));
    arguments.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            TaskManagerMain.class.getName(),
            "--configDir",
            home.toString()));
    arguments.addAll(words(TaskExecutorProcessUtils.generateDynamicConfigsStr(memory)));
  }

  synchronized void start(int count, int jobManagerPort) {
    arguments.add("-D" + JobManagerOptions.PORT.key() + "=" + jobManagerPort);
    for (int started = 0; started < count; started++) {
      startOne();
    }
  }

  /** Throws if a task manager has died. */
  synchronized void checkStarting() throws IOException {
    for (Map.Entry<String, Process> started : processes.entrySet()) {
      if (!started.getValue().isAlive()) {
        String id = started.getKey();
        throw new IOException(
            "A task manager exited with code %d. %s Check the --conf settings."
                .formatted(
                    started.getValue().exitValue(),
                    lastMatch(EXCEPTION, tail(id + ".out") + tail(id + ".log")).orElse("")));
      }
    }
  }

  synchronized void replaceFromNowOn() {
    processes.values().forEach(this::replaceOnExit);
  }

  private void replaceOnExit(Process process) {
    Future<?> unused = process.onExit().thenRunAsync(this::replace);
  }

  private synchronized void replace() {
    if (!OwnThreads.isShuttingDown() && ++replacements <= MOST_REPLACEMENTS) {
      replaceOnExit(startOne());
    }
  }

  private Process startOne() {
    String id = "taskmanager-" + (processes.size() + 1);
    List<String> command = new ArrayList<>(jvm);
    command.add("-Dlog.file=" + home.resolve(id + ".log"));
    command.addAll(arguments);
    command.add("-D" + TaskManagerOptions.TASK_MANAGER_RESOURCE_ID.key() + "=" + id);
    try {
      Process process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(home.resolve(id + ".out").toFile())
              .start();
      processes.put(id, process);
      OwnTaskManagers.add(
          id, process.onExit().thenApply(ended -> describeExit(id, ended.exitValue())));
      return process;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Flink halts with one code for every fatal error, and says in its log which it was. */
  private String describeExit(String id, int code) {
    return "The task manager exited with code "
        + code
        + lastMatch(OUT_OF_MEMORY, tail(id + ".log")).map(error -> " after " + error).orElse(".");
  }

  private String tail(String name) {
    try (RandomAccessFile file = new RandomAccessFile(home.resolve(name).toFile(), "r")) {
      byte[] bytes = new byte[(int) Math.min(file.length(), TAIL_BYTES)];
      file.seek(file.length() - bytes.length);
      file.readFully(bytes);
      return new String(bytes, UTF_8);
    } catch (IOException e) {
      // The process died before it wrote this file.
      return "";
    }
  }

  private static Optional<String> lastMatch(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .reduce((earlier, later) -> later)
        .map(match -> match.group(1));
  }

  private static List<String> words(String text) {
    return Stream.of(text.split("\\s+")).filter(word -> !word.isEmpty()).toList();
  }
}
