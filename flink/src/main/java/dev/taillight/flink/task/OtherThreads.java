package dev.taillight.flink.task;

import dev.taillight.worker.Agents;
import dev.taillight.worker.WorkerAgent;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.stream.Stream;
import org.apache.flink.util.FlinkUserCodeClassLoader;

/**
 * Tells whether a thread that is no task's works for a job. One that the job started does, unless
 * it belongs to a pool that the whole JVM shares and merely grew on the job's call.
 */
final class OtherThreads {
  private static final String FLINKS = "flink";
  private static final List<String> TAILLIGHTS =
      List.of(Agents.class.getPackageName() + ".", OtherThreads.class.getPackageName() + ".");

  private final List<String> jars;

  OtherThreads(ClassLoader jobClasses) {
    this.jars = jarsOf(jobClasses);
  }

  boolean worksFor(WorkerAgent agent) {
    Thread thread = Thread.currentThread();
    if (thread instanceof ForkJoinWorkerThread pooled
        && pooled.getPool().equals(ForkJoinPool.commonPool())) {
      // Where the user's classes are on the cluster's own class path, no frame tells jobs apart.
      return callersClasses()
          .map(loader -> jarsOf(loader).equals(jars))
          .orElseGet(() -> agent.settings().ownsWorkers() && Agents.isOnly(agent));
    }
    return agent.spawnedThread()
        && !thread.getName().regionMatches(true, 0, FLINKS, 0, FLINKS.length());
  }

  /** The class loader of the job whose code is on the stack. */
  private static Optional<ClassLoader> callersClasses() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames ->
            frames
                .filter(frame -> TAILLIGHTS.stream().noneMatch(frame.getClassName()::startsWith))
                .map(frame -> frame.getDeclaringClass().getClassLoader())
                .filter(FlinkUserCodeClassLoader.class::isInstance)
                .findFirst());
  }

  // A task sees only a wrapper of its class loader, but each job has its own copies of its jars.
  private static List<String> jarsOf(ClassLoader loader) {
    return loader instanceof URLClassLoader jars
        ? Stream.of(jars.getURLs()).map(URL::toString).toList()
        : List.of();
  }
}
