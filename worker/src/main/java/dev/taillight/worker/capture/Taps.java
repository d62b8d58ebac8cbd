package dev.taillight.worker.capture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** All the taps of this JVM, in place from the first job's start to the last one's end. */
public final class Taps {
  private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final List<Tap> taps = new ArrayList<>();
  private final List<ConsoleTap> consoles;
  private final List<String> problems = new ArrayList<>();

  private volatile long lastRefresh = System.nanoTime();
  private boolean closed;

  private Taps(LogSink sink) {
    consoles = List.of(ConsoleTap.onOut(sink), ConsoleTap.onErr(sink));
    taps.addAll(consoles);
    taps.add(new JulTap(sink));
  }

  /** Taps whichever back ends are on the class path. Call {@link #refresh} to attach them. */
  public static Taps install(LogSink sink) {
    Taps installed = new Taps(sink);
    installed.tryTap(
        "Log4j 2",
        "org.apache.logging.log4j.core.LoggerContext",
        () -> Log4j2Tap.onCurrentContext(sink));
    installed.tryTap(
        "Logback", "ch.qos.logback.classic.LoggerContext", () -> LogbackTap.onCurrentContext(sink));
    installed.problems.addAll(LoggingJars.problems(Taps.class.getClassLoader()));
    return installed;
  }

  /** What keeps some lines from being captured, each with its remedy. */
  public synchronized List<String> problems() {
    return List.copyOf(problems);
  }

  public synchronized void refresh() {
    if (closed) {
      return;
    }
    for (Tap tap : List.copyOf(taps)) {
      try {
        tap.refresh();
      } catch (RuntimeException | LinkageError e) {
        taps.remove(tap);
        problems.add(misfit(tap.getClass().getSimpleName(), e));
        closeQuietly(tap);
      }
    }
  }

  public void tick(long nowNanos) {
    consoles.forEach(console -> console.flushIdle(nowNanos));
    if (nowNanos - lastRefresh >= REFRESH_NANOS) {
      lastRefresh = nowNanos;
      refresh();
    }
  }

  /** Ends the lines that were printed without a line break. */
  public void flush() {
    consoles.forEach(ConsoleTap::flushAll);
  }

  public synchronized void close() {
    closed = true;
    taps.forEach(Taps::closeQuietly);
  }

  private void tryTap(String name, String markerClass, Supplier<Optional<? extends Tap>> tap) {
    try {
      if (LoggingJars.has(Taps.class.getClassLoader(), markerClass)) {
        tap.get().ifPresent(taps::add);
      }
    } catch (RuntimeException | LinkageError e) {
      problems.add(misfit(name, e));
    }
  }

  private static String misfit(String name, Throwable cause) {
    return "Some lines are not captured: %s does not fit this version of its library (%s). Use Log4j 2.17 or Logback 1.2, or later."
        .formatted(name, cause);
  }

  private static void closeQuietly(Tap tap) {
    try {
      tap.close();
    } catch (RuntimeException | LinkageError e) {
      // What stays attached finds no job, and passes every call on untouched.
    }
  }
}
