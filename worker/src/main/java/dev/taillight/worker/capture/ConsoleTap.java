package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.WorkerLog;
import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Captures {@code System.out} or {@code System.err}, as Dataflow does: at INFO and at ERROR. */
final class ConsoleTap implements Tap {
  private static final Layers<PrintStream, TeeStream> TEES = new Layers<>(TeeStream.class);

  /** The monitor of what holds the streams, which every job's copy of this class shares. */
  private static final Object STREAMS = System.class;

  private final Supplier<PrintStream> current;
  private final Consumer<PrintStream> replace;
  private final PrintedLines lines;

  private boolean attached;

  private ConsoleTap(
      Supplier<PrintStream> current, Consumer<PrintStream> replace, PrintedLines lines) {
    this.current = current;
    this.replace = replace;
    this.lines = lines;
  }

  static ConsoleTap onOut(LogSink sink, Problems problems) {
    return new ConsoleTap(
        () -> System.out,
        System::setOut,
        new PrintedLines(sink, problems, "System.out", LogLevel.INFO));
  }

  static ConsoleTap onErr(LogSink sink, Problems problems) {
    return new ConsoleTap(
        () -> System.err,
        System::setErr,
        new PrintedLines(sink, problems, "System.err", LogLevel.ERROR));
  }

  // Only once: a stream that the user sets later may well write into this one.
  @Override
  public void refresh() {
    if (!attached) {
      attached = true;
      synchronized (STREAMS) {
        PrintStream top = current.get();
        replace.accept(new TeeStream(top, requireNonNull(TEES.original(top)), lines));
      }
    }
  }

  @Override
  public void tick(long nowNanos) {
    lines.flushIdle(nowNanos);
  }

  @Override
  public void flush(WorkerLog ending) {
    lines.flush(ending);
  }

  @Override
  public void close() {
    lines.close();
    synchronized (STREAMS) {
      replace.accept(requireNonNull(TEES.withoutOwn(current.get())));
    }
  }
}
