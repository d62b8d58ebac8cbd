package dev.taillight.server.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Calls that are held until something about a job changes. No thread waits for them. */
final class Waits {
  private final ScheduledExecutorService timer;
  private final Map<String, Set<Runnable>> checksByJob = new HashMap<>();

  Waits(ScheduledExecutorService timer) {
    this.timer = timer;
  }

  /** Completes with the first value read that is enough, or with the value at the time limit. */
  <T> CompletableFuture<T> until(
      String jobId, Callable<T> read, Predicate<T> enough, Duration limit) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    Runnable check = () -> answerIf(answer, read, enough);
    Future<?> timeout =
        timer.schedule(
            () -> answerIf(answer, read, _ -> true), limit.toMillis(), TimeUnit.MILLISECONDS);
    add(jobId, check);
    check.run();
    return answer.whenComplete((_, _) -> {
      timeout.cancel(false);
      remove(jobId, check);
    });
  }

  void changed(String jobId) {
    checksOf(jobId).forEach(Runnable::run);
  }

  synchronized List<Runnable> checksOf(String jobId) {
    return List.copyOf(checksByJob.getOrDefault(jobId, Set.of()));
  }

  private synchronized void add(String jobId, Runnable check) {
    checksByJob.computeIfAbsent(jobId, _ -> new HashSet<>()).add(check);
  }

  private synchronized void remove(String jobId, Runnable check) {
    checksByJob.computeIfPresent(
        jobId, (_, checks) -> checks.remove(check) && checks.isEmpty() ? null : checks);
  }

  private static <T> void answerIf(
      CompletableFuture<T> answer, Callable<T> read, Predicate<T> enough) {
    try {
      T value = read.call();
      if (enough.test(value)) {
        answer.complete(value);
      }
    } catch (Exception e) {
      answer.completeExceptionally(e);
    }
  }
}
