package dev.taillight.cluster.flink;

import dev.taillight.beam.options.RemedyOptions;
import dev.taillight.cluster.Launcher;
import dev.taillight.flink.driver.FlinkRemedies;
import dev.taillight.flink.driver.JobManagerApi;
import dev.taillight.flink.driver.OwnTaskManagers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/**
 * Flink's own standalone session cluster: the job manager inside the driver's JVM, and each task
 * manager a process with this JVM's class path.
 */
public final class FlinkCluster {
  private static final long POLL_MILLIS = 50;
  private static final Duration START_WAIT = Duration.ofMinutes(3);

  private FlinkCluster() {}

  /** Takes the user's main class, then that class's arguments. */
  public static void main(String[] arguments) {
    quietConsole();
    Launcher.launch(arguments, FlinkCluster::start);
  }

  private static List<String> start(List<String> userOptions)
      throws IOException, InterruptedException {
    if (Launcher.has(userOptions, "--flinkMaster")) {
      return List.of();
    }
    Path home = Launcher.scratch();
    Map<String, String> speculation =
        FlinkRemedies.settingsFor(RemedyOptions.policyIn(userOptions));
    Configuration settings = Settings.of(System.getProperties(), speculation, home);
    boolean blocking =
        Launcher.has(userOptions, "--useDataStreamForBatch")
            || Launcher.has(userOptions, "--executionModeForBatch");
    int slots = Launcher.workers() * settings.get(TaskManagerOptions.NUM_TASK_SLOTS);
    if (!blocking && speculation.isEmpty()) {
      refuseTooWide(userOptions, slots);
    }
    TaskManagerProcesses taskManagers = new TaskManagerProcesses(settings, home);
    int port =
        JobManager.start(settings, rpcPort -> taskManagers.start(Launcher.workers(), rpcPort));
    awaitRegistration(new Configuration(settings).set(RestOptions.PORT, port), taskManagers);

    String master = Settings.LOOPBACK + ":" + port;
    OwnTaskManagers.setMaster(master);
    List<String> options = new ArrayList<>(List.of("--flinkMaster=" + master));
    if (!speculation.isEmpty()) {
      FlinkRemedies.embeddedClusterSpeculates();
      if (!blocking) {
        options.add("--useDataStreamForBatch");
      }
    }
    if (!Launcher.has(userOptions, "--flinkConfDir")) {
      options.add("--flinkConfDir=" + home);
    }
    if (!Launcher.has(userOptions, "--parallelism")) {
      options.add("--parallelism=" + slots);
    }
    if (!Launcher.has(userOptions, "--filesToStage")) {
      // Task managers have the class path already, but Beam copies it unless given some file.
      Path empty = home.resolve("nothing-to-stage.jar");
      new JarOutputStream(Files.newOutputStream(empty), new Manifest()).close();
      options.add("--filesToStage=" + empty);
    }
    return List.copyOf(options);
  }

  /**
   * Flink would wait five minutes for the missing slots. Only blocking exchanges let tasks take
   * turns.
   */
  private static void refuseTooWide(List<String> userOptions, int slots) {

    for (String option : userOptions) {
      if (option.matches("--parallelism=\\d{1,9}")
          && Integer.parseInt(option.split("=")[1]) > slots) {
        throw new IllegalArgumentException(
            "%s needs more than the cluster's %d slots. Raise --workers, or add --useDataStreamForBatch."
                .formatted(option, slots));
      }
    }
  }

  private static void awaitRegistration(Configuration client, TaskManagerProcesses taskManagers)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + START_WAIT.toNanos();
    try (JobManagerApi api = JobManagerApi.at(client)) {
      while (registered(api) < Launcher.workers()) {
        taskManagers.checkStarting();
        if (deadline - System.nanoTime() < 0) {
          throw new IOException(
              "Not all task managers had registered after %d minutes. Use fewer --workers."
                  .formatted(START_WAIT.toMinutes()));
        }
        Thread.sleep(POLL_MILLIS);
      }
    }
    taskManagers.replaceFromNowOn();
  }

  private static int registered(JobManagerApi api) {
    try {
      return api.get("/overview").path("taskmanagers").asInt();
    } catch (IOException e) {
      // The job manager shares the machine with all the JVMs that are starting.
      return 0;
    }
  }

  /** A healthy job makes these warn, and a failed one is reported by the launcher. */
  private static void quietConsole() {
    Configurator.setLevel("org.apache.flink", Level.ERROR);
    Configurator.setLevel("org.apache.beam.runners.flink.FlinkRunner", Level.OFF);
  }
}
