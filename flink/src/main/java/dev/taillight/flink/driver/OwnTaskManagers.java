package dev.taillight.flink.driver;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster that this JVM started knows and Flink does not: how each task manager's process
 * ended.
 */
public final class OwnTaskManagers {
  private static final Map<String, Future<String>> EXITS = new ConcurrentHashMap<>();
  private static volatile @Nullable String master;

  private OwnTaskManagers() {}

  /** Says at which {@code --flinkMaster} the cluster answers. */
  public static void setMaster(String address) {
    master = address;
  }

  /** Adds a task manager, and the words for its exit once that has happened. */
  public static void add(String id, Future<String> exit) {
    EXITS.put(id, exit);
  }

  static boolean serve(String address) {
    return address.equals(master);
  }

  static Optional<String> exitOf(String id, Duration wait) {
    Future<String> exit = EXITS.get(id);
    try {
      return exit == null
          ? Optional.empty()
          : Optional.of(exit.get(wait.toMillis(), TimeUnit.MILLISECONDS));
    } catch (ExecutionException | TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }
}
