package dev.taillight.bench.remedies;

import dev.taillight.bench.Parallel;
import dev.taillight.bench.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/**
 * Runs jobs on several embedded clusters at once. Their work is waiting, so only a cluster's start
 * needs the cores.
 */
final class Clusters {
  /** The optimizing compilers of several JVMs would take a small machine for most of a minute. */
  static final List<String> QUICK_START =
      Stream.of("driver", "executor")
          .map(jvm -> "spark." + jvm + ".extraJavaOptions=-XX:TieredStopAtLevel=1")
          .toList();

  private static final int LOWEST_PRIORITY = 19;

  private final ServerProcess server;
  private final int atOnce;
  private final Semaphore starting = new Semaphore(1, true);

  Clusters(ServerProcess server, int atOnce) {
    this.server = server;
    this.atOnce = atOnce;
  }

  /** Gives the results in the order of the runs, or the first failure. */
  <T> List<T> runAll(List<Callable<T>> runs) throws IOException, InterruptedException {
    return Parallel.run(atOnce, runs);
  }

  /**
   * Runs a job that is timed from the moment that it makes the file {@code begun}. Until then it
   * has the lowest priority, so that it takes no time from the jobs that are being timed.
   */
  void runTimed(int workers, List<String> conf, Class<?> main, List<String> arguments, Path begun)
      throws IOException, InterruptedException {
    starting.acquire();
    Process job = server.startJob("spark", workers, conf, main, arguments);
    try {
      try {
        setPriority(job, LOWEST_PRIORITY);
        while (!Files.exists(begun) && job.isAlive()) {
          Thread.sleep(20);
        }
        setPriority(job, 0);
        // Again, for the threads that were born meanwhile.
        setPriority(job, 0);
      } finally {
        starting.release();
      }
      server.awaitSuccess(job, main.getSimpleName() + " " + arguments);
    } finally {
      job.destroy();
    }
  }

  // Linux gives each thread its own priority.
  private void setPriority(Process job, int nice) throws IOException, InterruptedException {
    if (atOnce == 1) {
      return;
    }
    List<String> command = new ArrayList<>(List.of("renice", Integer.toString(nice), "-p"));
    Stream.concat(Stream.of(job.toHandle()), job.descendants())
        .flatMap(each -> Stream.ofNullable(Path.of("/proc/" + each.pid(), "task").toFile().list()))
        .forEach(threads -> command.addAll(List.of(threads)));
    Process renice =
        new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    if (renice.errorReader().lines().anyMatch(line -> line.contains("denied"))) {
      throw new IOException("Only root may raise a priority. Run with --clusters 1.");
    }
    renice.waitFor();
  }
}
