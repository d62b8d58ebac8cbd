package dev.taillight.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs tasks side by side. */
public final class Parallel {
  private Parallel() {}

  /** Gives the results in the order of the tasks. The first failure in that order ends the rest. */
  public static <T> List<T> run(int atOnce, List<Callable<T>> tasks)
      throws IOException, InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(atOnce);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> task : tasks.stream().map(threads::submit).toList()) {
        results.add(task.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } finally {
      threads.shutdownNow();
      boolean _ = threads.awaitTermination(1, TimeUnit.MINUTES);
    }
  }
}
