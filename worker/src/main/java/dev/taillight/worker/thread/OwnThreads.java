package dev.taillight.worker.thread;

import java.util.function.Function;

/** Keeps Taillight's own work out of the logs that it captures. */
public final class OwnThreads {
  /** A {@code toString} may log while its own line is being made, but that line's may not. */
  public static final int DEEPEST = 2;

  // An array of the JDK's own, so that a long-lived thread does not pin a finished job's classes.
  private static final ThreadLocal<int[]> DEPTH = ThreadLocal.withInitial(() -> new int[1]);

  private OwnThreads() {}

  /** Starts a daemon thread whose log calls are not captured. */
  public static Thread start(String name, Runnable work) {
    Thread thread = unstarted(name, work);
    thread.start();
    return thread;
  }

  public static Thread unstarted(String name, Runnable work) {
    Thread thread = new Thread(null, () -> quietly(work), name, 0, false);
    thread.setDaemon(true);
    // Spark and Flink end a worker in which any thread dies unhandled.
    thread.setUncaughtExceptionHandler((dead, cause) ->
        quietly(() ->
            System.err.println(
                "WARNING: The thread "
                    + name
                    + " failed, and the job runs on without it: "
                    + cause)));
    return thread;
  }

  public static void quietly(Runnable work) {
    int[] depth = DEPTH.get();
    depth[0] += DEEPEST;
    try {
      work.run();
    } finally {
      depth[0] -= DEEPEST;
    }
  }

  /** Calls into user code that makes a line's text, and that may itself log. */
  public static <T, R> R nested(Function<T, R> render, T source) {
    int[] depth = DEPTH.get();
    depth[0]++;
    try {
      return render.apply(source);
    } finally {
      depth[0]--;
    }
  }

  public static boolean isShuttingDown() {
    try {
      return Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
    } catch (IllegalStateException e) {
      return true;
    }
  }

  public static boolean isQuiet() {
    return DEPTH.get()[0] >= DEEPEST;
  }
}
