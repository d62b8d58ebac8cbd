package dev.taillight.bench.stragglers;

import dev.taillight.bench.stragglers.Truth.Fault;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Slows one of this driver's own worker processes, from outside, once it has begun to work. */
final class Faults {
  /** The file that tells a fault inside a worker that the job has ended. */
  static final String OVER = "over";

  private static final String CHECK_IN = "worker-";
  private static final String FAULT = "fault";
  private static final int PINNED_HOGS = 11;
  private static final List<String> HOG =
      List.of(
          "bash", "-c", "while kill -0 $PPID; do for ((i = 0; i < 10000; i++)); do :; done; done");

  private final Scenario scenario;
  private final Path folder;
  private final SplittableRandom random;
  private final List<Process> hogs = new ArrayList<>();
  private final CountDownLatch jobEnded = new CountDownLatch(1);

  Faults(Scenario scenario, Path folder) {
    this.scenario = scenario;
    this.folder = folder;
    this.random = new SplittableRandom(scenario.seed()).split().split();
  }

  /** A worker says that it has begun. */
  static void checkIn(Path folder) throws IOException {
    Files.writeString(folder.resolve(CHECK_IN + ProcessHandle.current().pid()), "");
  }

  static void writeDown(Path folder, Truth.Fault fault) {
    try {
      Files.move(
          Files.write(folder.resolve("fault-draft"), Wire.encode(fault)), folder.resolve(FAULT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a job with the scenario's fault, and gives that if it was one worker's. */
  @Nullable Fault during(Runnable job)
      throws IOException, InterruptedException, ExecutionException {
    FutureTask<Boolean> injection = new FutureTask<>(this::inject);
    new Thread(injection, "fault").start();
    try {
      job.run();
    } finally {
      jobEnded.countDown();
      injection.get();
    }
    return Files.exists(folder.resolve(FAULT))
        ? Wire.decode(Files.readAllBytes(folder.resolve(FAULT)), Truth.Fault.class)
        : null;
  }

  private boolean inject() throws IOException, InterruptedException {
    try {
      switch (scenario.kind()) {
        case LOADED_MACHINE -> {
          startHogs(2 * Runtime.getRuntime().availableProcessors(), List.of());
          jobEnded.await();
        }
        case FULL_HEAP -> {
          jobEnded.await();
          Files.createFile(folder.resolve(OVER));
          while (Files.exists(folder.resolve(Work.FILL)) && !Files.exists(folder.resolve(FAULT))) {
            Thread.sleep(50);
          }
        }
        case STOPPED, HOT_AND_STOPPED, FROZEN, HOGGED -> slowOneWorker();
        default -> {}
      }
      return true;
    } finally {
      hogs.forEach(Process::destroy);
    }
  }

  private void slowOneWorker() throws IOException, InterruptedException {
    int place = 1 + random.nextInt(Setting.WORKERS);
    Set<Long> begun = new LinkedHashSet<>();
    while (begun.size() < place) {
      if (jobEnded.await(10, TimeUnit.MILLISECONDS)) {
        return;
      }
      ProcessHandle.current()
          .children()
          .map(ProcessHandle::pid)
          .filter(pid -> Files.exists(folder.resolve(CHECK_IN + pid)))
          .forEach(begun::add);
    }
    long victim = List.copyOf(begun).get(place - 1);
    long start = System.currentTimeMillis();
    long end = start + scenario.faultTime().toMillis();
    if (scenario.kind() == Kind.HOGGED) {
      hog(victim, end);
    } else if (scenario.kind() == Kind.FROZEN) {
      Thread.sleep(random.nextInt(300, 1500));
      stop(victim, end - start);
    } else {
      while (System.currentTimeMillis() < end) {
        int running = random.nextInt(40, 120);
        stop(victim, (long) running * random.nextInt(5, 10));
        Thread.sleep(running);
      }
    }
    writeDown(folder, new Truth.Fault(victim, start, System.currentTimeMillis()));
  }

  private void hog(long victim, long until) throws IOException, InterruptedException {
    String all = "0-" + (Runtime.getRuntime().availableProcessors() - 1);
    run("taskset", "-apc", "0", Long.toString(victim));
    try {
      startHogs(PINNED_HOGS, List.of("taskset", "-c", "0"));
      boolean _ = jobEnded.await(until - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
    } finally {
      run("taskset", "-apc", all, Long.toString(victim));
    }
  }

  private void startHogs(int count, List<String> pinning) throws IOException {
    for (int hog = 0; hog < count; hog++) {
      hogs.add(new ProcessBuilder(Stream.concat(pinning.stream(), HOG.stream()).toList()).start());
    }
  }

  private static void stop(long pid, long millis) throws IOException, InterruptedException {
    run(
        "bash",
        "-c",
        "trap 'kill -CONT $0' EXIT; kill -STOP $0; sleep $1",
        Long.toString(pid),
        Double.toString(millis / 1000.0));
  }

  private static void run(String... command) throws IOException, InterruptedException {
    // taskset fails if a thread ends under it, having done the rest.
    new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start()
        .waitFor();
  }
}
