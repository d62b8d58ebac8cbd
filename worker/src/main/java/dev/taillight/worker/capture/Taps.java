package dev.taillight.worker.capture;

import dev.taillight.worker.log.WorkerLog;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** All the taps of this JVM, in place from the first job's start to the last one's end. */
public final class Taps {
  private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Problems problems;
  private final List<Installed> taps = new ArrayList<>();

  private long lastRefresh = System.nanoTime();
  private boolean closed;

  private record Installed(Library library, Tap tap) {}

  /**
   * Taps whichever back ends are on the class path. Call {@link #refresh} to attach them.
   *
   * @param warnings told each problem once, now or whenever it shows
   */
  public Taps(LogSink sink, Consumer<String> warnings) {
    problems = new Problems(warnings);
    ClassLoader loader = Taps.class.getClassLoader();
    LoggingJars.problems(loader).forEach(problems::add);
    if (LoggingJars.hasLog4j2Core(loader)) {
      install(Library.LOG4J_2, () -> new Log4j2Tap(sink, problems));
    }
    if (LoggingJars.hasLogback(loader)) {
      install(Library.LOGBACK, () -> new LogbackTap(sink, problems));
    }
    if (LoggingJars.hasRealLog4j1(loader)) {
      install(Library.LOG4J_1, () -> new Log4j1Tap(sink, problems));
    }
    if (!JulTap.isReplacedByLog4j2()) {
      install(Library.JUL, () -> new JulTap(sink, problems));
    }
    // Last: a back end that started later would keep our stream, and so our classes, for good.
    install(Library.CONSOLE, () -> ConsoleTap.onOut(sink, problems));
    install(Library.CONSOLE, () -> ConsoleTap.onErr(sink, problems));
  }

  /** The problems that were told so far. */
  public List<String> problems() {
    return problems.all();
  }

  public synchronized void refresh() {
    forEach(Tap::refresh);
  }

  public synchronized void tick(long nowNanos) {
    forEach(tap -> tap.tick(nowNanos));
    if (nowNanos - lastRefresh >= REFRESH_NANOS) {
      lastRefresh = nowNanos;
      refresh();
    }
  }

  /** Finishes the lines that an ending job printed in part, or that a back end still holds. */
  public synchronized void flush(WorkerLog ending) {
    forEach(tap -> tap.flush(ending));
  }

  public synchronized void close() {
    forEach(Tap::close);
    closed = true;
  }

  private void install(Library library, Supplier<Tap> tap) {
    problems.attempt(library, () -> taps.add(new Installed(library, tap.get())));
  }

  private void forEach(Consumer<Tap> action) {
    if (!closed) {
      taps.forEach(each -> problems.attempt(each.library(), () -> action.accept(each.tap())));
    }
  }
}
