package dev.taillight.cluster.flink;

import dev.taillight.cluster.Launcher;
import dev.taillight.flink.driver.OwnTaskManagers;
import dev.taillight.model.wire.Protocol;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.TaskManagerOptionsInternal;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessSpec;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.util.config.memory.ProcessMemoryUtils;

/** Starts task managers as Flink's own script does, and replaces those that die. */
final class TaskManagerProcesses {
  /** Keeps a task manager that dies at once from being started for ever. */
  private static final int MOST_REPLACEMENTS = 100;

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
            new TaskManagerOutput(home, id).describeFailedStart(started.getValue().exitValue()));
      }
    }
  }

  synchronized void replaceFromNowOn() {
    processes.values().forEach(this::replaceOnExit);
  }

  private void replaceOnExit(Process process) {
    Future<?> _ = process.onExit().thenRunAsync(this::replace);
  }

  private synchronized void replace() {
    if (!OwnThreads.isShuttingDown() && ++replacements <= MOST_REPLACEMENTS) {
      replaceOnExit(startOne());
    }
  }

  private Process startOne() {
    String id = "taskmanager-" + (processes.size() + 1);
    TaskManagerOutput output = new TaskManagerOutput(home, id);
    List<String> command = new ArrayList<>(jvm);
    command.add("-Dlog.file=" + output.log());
    command.addAll(arguments);
    command.add("-D" + TaskManagerOptions.TASK_MANAGER_RESOURCE_ID.key() + "=" + id);
    // Flink blocks a slow task's whole node, which would else be this machine.
    command.add("-D" + TaskManagerOptionsInternal.TASK_MANAGER_NODE_ID.key() + "=" + id);
    try {
      ProcessBuilder builder = new ProcessBuilder(command);
      // It gets its job's own.
      builder.environment().remove(Protocol.TOKEN_VARIABLE);
      Process process =
          builder.redirectErrorStream(true).redirectOutput(output.console().toFile()).start();
      processes.put(id, process);
      OwnTaskManagers.add(
          id, process.onExit().thenApply(ended -> output.describeExit(ended.exitValue())));
      return process;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> words(String text) {
    return Stream.of(text.split("\\s+")).filter(word -> !word.isEmpty()).toList();
  }
}
