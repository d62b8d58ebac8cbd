package dev.taillight.worker.log;

import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code worker-startup} log: which JVM a worker is, and which jars it has. */
public final class StartupLines {
  private StartupLines() {}

  public static void write(WorkerLog log) {
    Runtime runtime = Runtime.getRuntime();
    // System properties are left out: they may hold passwords.
    List<String> flags =
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(flag -> flag.startsWith("-X"))
            .toList();
    say(
        log,
        String.format(
            Locale.ROOT,
            "JVM: %s %s on %s %s, process %d, %d processors, %d MiB of heap, flags %s",
            System.getProperty("java.vm.name"),
            Runtime.version(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            ProcessHandle.current().pid(),
            runtime.availableProcessors(),
            runtime.maxMemory() >> 20,
            flags));

    List<String> classPath =
        List.of(System.getProperty("java.class.path", "").split(File.pathSeparator));
    say(log, "Class path: " + namesOf(classPath.stream()));
    if (Thread.currentThread().getContextClassLoader() instanceof URLClassLoader jobLoader
        && jobLoader.getURLs().length > 0) {
      say(
          log,
          "Jars fetched for the job: "
              + namesOf(Arrays.stream(jobLoader.getURLs()).map(URL::getPath)));
    }
  }

  private static String namesOf(Stream<String> paths) {
    return paths
        .map(path -> path.endsWith(".jar") ? new File(path).getName() : path)
        .collect(Collectors.joining(", "));
  }

  private static void say(WorkerLog log, String message) {
    log.notice(LogType.WORKER_STARTUP, LogPurpose.SUPPORTABILITY, Severity.INFO, message);
  }
}
