package dev.taillight.worker.capture.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs jobs at TRACE, DEBUG and INFO side by side on one long-lived thread each: with shared
 * classes and with a class loader each, and ending in either order.
 */
public final class TwoJobs {
  public static final List<String> LEVELS = List.of("DEBUG", "TRACE", "INFO");

  private static final Logger LOG = LoggerFactory.getLogger("app.Slf4j");
  private static final java.util.logging.Logger JUL = java.util.logging.Logger.getLogger("app.Jul");

  private final Map<String, ExecutorService> threads = new HashMap<>();
  private final Map<String, AutoCloseable> running = new LinkedHashMap<>();
  private final Map<String, WeakReference<ClassLoader>> loaders = new HashMap<>();

  private TwoJobs() {}

  public static void main(String[] arguments) throws Exception {
    System.setProperty("logs", ".");
    BackEnd backEnd = BackEnd.ofThisJvm();
    backEnd.configure();
    List<Object> before = hooksOf(backEnd);
    TwoJobs jobs = new TwoJobs();
    jobs.run("shared", LEVELS);
    assertThat(hooksOf(backEnd)).isEqualTo(before);
    jobs.run("own-forward", LEVELS);
    assertThat(hooksOf(backEnd)).isEqualTo(before);
    jobs.run("own-mixed", List.of("TRACE", "INFO", "DEBUG"));
    assertThat(hooksOf(backEnd)).isEqualTo(before);
    jobs.loaders.keySet().forEach(jobs::awaitCollected);
  }

  private void run(String round, List<String> endings) throws Exception {
    for (String level : LEVELS) {
      running.put(level, on(level, () -> start(round, level)));
    }
    for (String ending : endings) {
      for (String level : running.keySet()) {
        on(level, () -> log(round + "-" + level));
      }
      on(ending, () -> end(ending));
      // Logback keeps its last list of appenders and filters until an event passes.
      LOG.warn("a job has ended");
      if (ending.equals(endings.get(0)) && !round.equals("shared")) {
        awaitCollected(round + "-" + ending);
      }
    }
  }

  private void awaitCollected(String job) {
    await(job + " to be collected")
        .pollInterval(Duration.ofMillis(100))
        .until(() -> isCollected(loaders.get(job)));
  }

  private AutoCloseable start(String round, String level) throws Exception {
    ClassLoader loader = TwoJobs.class.getClassLoader();
    if (!round.equals("shared")) {
      loader = new JobLoader();
      loaders.put(round + "-" + level, new WeakReference<>(loader));
    }
    return (AutoCloseable)
        loader
            .loadClass(Job.class.getName())
            .getConstructor(String.class, String.class)
            .newInstance(round + "-" + level, level);
  }

  private static Void log(String job) {
    LOG.trace("{} trace", job);
    LOG.debug("{} debug", job);
    LOG.error("{} error", job);
    JUL.finest(job + " trace");
    JUL.fine(job + " debug");
    JUL.info(job + " info");
    System.out.println(job + " printed");
    return null;
  }

  private Void end(String level) throws Exception {
    running.remove(level).close();
    return null;
  }

  private <T> T on(String thread, Callable<T> work) throws Exception {
    return threads
        .computeIfAbsent(thread, name -> Executors.newSingleThreadExecutor(TwoJobs::daemon))
        .submit(work)
        .get();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    return thread;
  }

  private static boolean isCollected(WeakReference<?> reference) {
    System.gc();
    return reference.get() == null;
  }

  private static List<Object> hooksOf(BackEnd backEnd) {
    List<Object> hooks = new ArrayList<>(backEnd.hooks());
    hooks.addAll(JulBackEnd.hooksOf(List.of(java.util.logging.Logger.getLogger(""), JUL)));
    hooks.add(System.out);
    hooks.add(System.err);
    return hooks;
  }

  /** As on a session cluster: the logging libraries are the cluster's, and the rest the job's. */
  private static final class JobLoader extends URLClassLoader {
    JobLoader() throws IOException {
      super(classPath(), TwoJobs.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("dev.taillight.") && !name.startsWith("com.fasterxml.")) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? findClass(name) : loaded;
      }
    }

    private static URL[] classPath() throws IOException {
      List<URL> urls = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      return urls.toArray(URL[]::new);
    }
  }
}
