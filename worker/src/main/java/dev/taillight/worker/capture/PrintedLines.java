package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.OpenLine;
import dev.taillight.worker.log.WorkerLog;
import dev.taillight.worker.thread.OwnThreads;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what each thread prints into entries. An entry ends with a call that ends in a line
 * break, but a printed stack trace is one entry, and text with no line break ends after a pause.
 */
final class PrintedLines {
  private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int LONGEST = 256 << 10;

  /** A writer hands over its buffer, of this size or a multiple, in the middle of a text. */
  private static final int WRITER_BUFFER = 512;

  private static final String CAUSE = "Caused by: ";

  private final LogSink sink;
  private final Problems problems;
  private final String logger;
  private final LogLevel level;
  private final Map<Thread, Unfinished> unfinished = new ConcurrentHashMap<>();

  private volatile boolean closed;

  /**
   * One call's output.
   *
   * @param start the first characters
   * @param mayGoOn whether more of the same text may follow, even after a line break
   */
  private record Piece(
      String start, boolean endsLine, boolean mayGoOn, Consumer<Unfinished> write) {}

  private static final class Unfinished {
    private final @Nullable OpenLine line;
    private final Map<String, String> mdc;
    private final long timeMillis = System.currentTimeMillis();
    private final StringBuilder text = new StringBuilder();
    // A character's bytes may come in several calls.
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    private volatile long lastNanos = System.nanoTime();
    private boolean endsLine;
    private int traceCallsLeft = -1;

    Unfinished(@Nullable OpenLine line) {
      this.line = line;
      this.mdc = line == null ? Map.of() : line.currentMdc();
    }

    void append(String more) {
      decodeBytes();
      text.append(more, 0, Math.max(0, Math.min(more.length(), LONGEST - text.length())));
    }

    void append(byte[] more, int offset, int length) {
      int room = LONGEST - text.length() - bytes.size();
      bytes.write(more, offset, Math.max(0, Math.min(length, room)));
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

  PrintedLines(LogSink sink, Problems problems, String logger, LogLevel level) {
    this.sink = sink;
    this.problems = problems;
    this.logger = logger;
    this.level = level;
  }

  void addText(String text) {
    if (!text.isEmpty()) {
      add(null, () -> new Piece(text, text.endsWith("\n"), false, entry -> entry.append(text)));
    }
  }

  /** {@code printStackTrace} prints the exception itself first, and then a line a call. */
  void addThrowable(Throwable thrown) {
    add(
        thrown,
        () -> {
          String text = OpenLine.render(Throwable::toString, thrown) + "\n";
          return new Piece("", true, false, entry -> entry.append(text));
        });
  }

  void addBytes(byte[] bytes, int offset, int length) {
    if (length > 0) {
      add(
          null,
          () ->
              new Piece(
                  new String(
                      bytes, offset, Math.min(length, CAUSE.length()), StandardCharsets.US_ASCII),
                  bytes[offset + length - 1] == '\n',
                  length % WRITER_BUFFER == 0,
                  entry -> entry.append(bytes, offset, length)));
    }
  }

  void flushIdle(long nowNanos) {
    flushIf(entry -> nowNanos - entry.lastNanos >= IDLE_NANOS);
  }

  void flush(WorkerLog ending) {
    flushIf(entry -> entry.line != null && ending.owns(entry.line));
  }

  void close() {
    closed = true;
    flushIf(entry -> true);
  }

  private void flushIf(Predicate<Unfinished> due) {
    unfinished.forEach((thread, entry) -> {
      if (due.test(entry) && unfinished.remove(thread, entry)) {
        entry.commit();
      }
    });
  }

  private void add(@Nullable Throwable printed, Supplier<Piece> piece) {
    try {
      Printer printer = closed || !sink.hasJob() ? Printer.BACK_END : Printer.current();
      if (printer != Printer.BACK_END) {
        boolean inTrace = printer == Printer.STACK_TRACE;
        gather(piece.get(), inTrace, inTrace && printed != null ? callsToPrint(printed) : 0);
      }
    } catch (Throwable e) {
      problems.misfit(Library.CONSOLE, e);
    }
  }

  /**
   * The thread takes its entry out of the map while it works on it, so the flushing thread never
   * sees one half-changed.
   *
   * @param traceCalls the length, in calls, of a stack trace that begins with this one, if known
   */
  private void gather(Piece piece, boolean inTrace, int traceCalls) {
    Unfinished entry = unfinished.remove(Thread.currentThread());
    boolean continuesTrace = piece.start().startsWith("\t") || piece.start().startsWith(CAUSE);
    if (entry != null && entry.endsLine && !continuesTrace) {
      entry.commit();
      entry = null;
    }
    if (entry == null) {
      entry = new Unfinished(sink.open(logger, level, null));
    }
    if (entry.line != null) {
      piece.write().accept(entry);
    }
    entry.endsLine = piece.endsLine();
    entry.traceCallsLeft = Math.max(0, Math.max(entry.traceCallsLeft, traceCalls)) - 1;
    // Through a writer, a stack trace's length is not known: the next line or a pause ends it.
    boolean goesOn = inTrace ? entry.traceCallsLeft != 0 : piece.mayGoOn();
    if (piece.endsLine() && !goesOn) {
      entry.commit();
    } else {
      entry.lastNanos = System.nanoTime();
      unfinished.put(Thread.currentThread(), entry);
    }
  }

  private static int callsToPrint(Throwable thrown) {
    int[] calls = {0};
    PrintWriter counter =
        new PrintWriter(Writer.nullWriter()) {
          @Override
          public void println(Object line) {
            calls[0]++;
          }
        };
    try {
      OwnThreads.quietly(() -> thrown.printStackTrace(counter));
    } catch (Throwable e) {
      // The caller's own printing will stop at the same line.
    }
    return calls[0];
  }
}
