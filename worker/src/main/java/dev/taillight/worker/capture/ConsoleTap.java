package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.log.LogLevel;
import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Captures {@code System.out} or {@code System.err}, as Dataflow does: at INFO and at ERROR. */
final class ConsoleTap implements Tap {
  private final Supplier<PrintStream> current;
  private final Consumer<PrintStream> replace;
  private final PrintedLines lines;

  private @Nullable TeeStream tee;

  private ConsoleTap(
      Supplier<PrintStream> current, Consumer<PrintStream> replace, PrintedLines lines) {
    this.current = current;
    this.replace = replace;
    this.lines = lines;
  }

  static ConsoleTap onOut(LogSink sink) {
    return new ConsoleTap(
        () -> System.out, System::setOut, new PrintedLines(sink, "System.out", LogLevel.INFO));
  }

  static ConsoleTap onErr(LogSink sink) {
    return new ConsoleTap(
        () -> System.err, System::setErr, new PrintedLines(sink, "System.err", LogLevel.ERROR));
  }

  // Only once: a stream that the user sets later may well write into this one.
  @Override
  public void refresh() {
    if (tee == null) {
      tee = new TeeStream(current.get(), lines);
      replace.accept(tee);
    }
  }

  void flushIdle(long nowNanos) {
    lines.flushIdle(nowNanos);
  }

  void flushAll() {
    lines.flushAll();
  }

  @Override
  public void close() {
    if (tee != null) {
      tee.end();
      replace.accept(requireNonNull(tee.withoutEnded(current.get())));
    }
  }
}
