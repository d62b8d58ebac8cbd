package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import dev.taillight.worker.thread.OwnThreads;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what each thread prints into entries. An entry ends with a call that ends in a line
 * break, but a printed stack trace is one entry, and text with no line break ends after a pause.
 */
final class PrintedLines {
  private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int LONGEST = 256 << 10;
  private static final int FRAMES_SEARCHED = 24;

  /** Their appenders print lines that their own taps have already captured. */
  private static final List<String> BACK_ENDS =
      List.of("org.apache.logging.log4j.core.", "ch.qos.logback.core.", "java.util.logging.");

  private enum Caller {
    BACK_END,
    STACK_TRACE,
    OTHER
  }

  private final LogSink sink;
  private final String logger;
  private final LogLevel level;
  private final Map<Thread, Unfinished> unfinished = new ConcurrentHashMap<>();

  private static final class Unfinished {
    private final @Nullable OpenLine line;
    private final Map<String, String> mdc;
    private final long timeMillis = System.currentTimeMillis();
    private final StringBuilder text = new StringBuilder();
    // A character's bytes may come in several calls.
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    private volatile long lastNanos = System.nanoTime();
    private boolean isTrace;
    private int traceCallsLeft;

    Unfinished(@Nullable OpenLine line) {
      this.line = line;
      this.mdc = line == null ? Map.of() : line.mdcOf(org.slf4j.MDC.getCopyOfContextMap());
    }

    void decodeBytes() {
      text.append(bytes.toString(Charset.defaultCharset()));
      bytes.reset();
    }

    void commit() {
      decodeBytes();
      if (line == null) {
        return;
      }
      String all = text.toString().replaceFirst("\r?\n\\z", "");
      int firstFrame = all.indexOf("\n\tat ");
      if (firstFrame < 0) {
        line.commitText(timeMillis, all, "", mdc);
      } else {
        line.commitText(timeMillis, all.substring(0, firstFrame).stripTrailing(), all + "\n", mdc);
      }
    }
  }

  PrintedLines(LogSink sink, String logger, LogLevel level) {
    this.sink = sink;
    this.logger = logger;
    this.level = level;
  }

  void addText(String text) {
    if (!text.isEmpty()) {
      add(false, 0, text.endsWith("\n"), entry -> append(entry, text));
    }
  }

  /** {@code printStackTrace} prints the exception itself first, and then a line a call. */
  void addThrowable(Throwable thrown) {
    String text = OpenLine.render(Throwable::toString, thrown) + "\n";
    add(
        false,
        caller() == Caller.STACK_TRACE ? callsToPrint(thrown) : 0,
        true,
        entry -> append(entry, text));
  }

  void addBytes(byte[] bytes, int offset, int length) {
    Caller caller = length == 0 ? Caller.BACK_END : caller();
    if (caller != Caller.BACK_END) {
      add(
          caller == Caller.STACK_TRACE,
          0,
          bytes[offset + length - 1] == '\n',
          entry ->
              entry.bytes.write(
                  bytes, offset, Math.max(0, Math.min(length, LONGEST - entry.bytes.size()))));
    }
  }

  void flushIdle(long nowNanos) {
    unfinished.forEach(
        (thread, entry) -> {
          if (nowNanos - entry.lastNanos >= IDLE_NANOS && unfinished.remove(thread, entry)) {
            entry.commit();
          }
        });
  }

  void flushAll() {
    flushIdle(System.nanoTime() + IDLE_NANOS);
  }

  /**
   * Adds one call's output. The thread takes its entry out of the map while it works on it, so the
   * flushing thread never sees one half-changed.
   *
   * @param inTrace whether this is part of a stack trace of unknown length
   * @param traceCalls the length, in calls, of a stack trace that begins with this one
   */
  private void add(boolean inTrace, int traceCalls, boolean endsLine, Consumer<Unfinished> write) {
    if (OwnThreads.isQuiet()) {
      return;
    }
    Unfinished entry = unfinished.remove(Thread.currentThread());
    if (entry != null && entry.isTrace && !inTrace) {
      entry.commit();
      entry = null;
    }
    if (entry == null) {
      entry = new Unfinished(sink.open(logger, level, null));
    }
    if (entry.line != null) {
      write.accept(entry);
    }
    entry.isTrace = inTrace;
    entry.traceCallsLeft = Math.max(entry.traceCallsLeft, traceCalls) - 1;
    if (endsLine && !inTrace && entry.traceCallsLeft <= 0) {
      entry.commit();
    } else {
      entry.lastNanos = System.nanoTime();
      unfinished.put(Thread.currentThread(), entry);
    }
  }

  private static void append(Unfinished entry, String text) {
    entry.decodeBytes();
    entry.text.append(text, 0, Math.max(0, Math.min(text.length(), LONGEST - entry.text.length())));
  }

  private static int callsToPrint(Throwable thrown) {
    int[] calls = {0};
    PrintWriter counter =
        new PrintWriter(java.io.Writer.nullWriter()) {
          @Override
          public void println(Object line) {
            calls[0]++;
          }
        };
    try {
      OwnThreads.quietly(() -> thrown.printStackTrace(counter));
    } catch (RuntimeException e) {
      // The caller's own printing will stop at the same line.
    }
    return calls[0];
  }

  private static Caller caller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(FRAMES_SEARCHED)
                    .map(frame -> callerOf(frame.getClassName()))
                    .filter(caller -> caller != Caller.OTHER)
                    .findFirst()
                    .orElse(Caller.OTHER));
  }

  private static Caller callerOf(String className) {
    if (className.equals(Throwable.class.getName())) {
      return Caller.STACK_TRACE;
    }
    return BACK_ENDS.stream().anyMatch(className::startsWith) ? Caller.BACK_END : Caller.OTHER;
  }
}
