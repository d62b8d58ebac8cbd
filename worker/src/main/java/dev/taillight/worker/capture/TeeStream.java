package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Passes each call on to a stream as it was made, so its bytes stay the same, and copies the text.
 */
final class TeeStream extends PrintStream implements Layer<PrintStream> {
  private final AtomicReference<@Nullable PrintStream> below;
  private final PrintedLines lines;

  /** Flushing and closing go straight to the {@code original} stream, under all other tees. */
  TeeStream(PrintStream target, PrintStream original, PrintedLines lines) {
    super(original);
    this.below = new AtomicReference<>(target);
    this.lines = lines;
  }

  @Override
  public AtomicReference<@Nullable PrintStream> get() {
    return below;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    target().write(bytes, offset, length);
    lines.addBytes(bytes, offset, length);
  }

  @Override
  public void print(@Nullable String text) {
    target().print(text);
    lines.addText(String.valueOf(text));
  }

  @Override
  public void print(boolean value) {
    print(String.valueOf(value));
  }

  @Override
  public void print(char value) {
    print(String.valueOf(value));
  }

  @Override
  public void print(int value) {
    print(String.valueOf(value));
  }

  @Override
  public void print(long value) {
    print(String.valueOf(value));
  }

  @Override
  public void print(float value) {
    print(String.valueOf(value));
  }

  @Override
  public void print(double value) {
    print(String.valueOf(value));
  }

  @Override
  public void print(char[] value) {
    print(String.valueOf(value));
  }

  @Override
  public void print(@Nullable Object value) {
    print(String.valueOf(value));
  }

  @Override
  public void println() {
    println("");
  }

  @Override
  public void println(@Nullable String text) {
    target().println(text);
    lines.addText(text + "\n");
  }

  @Override
  public void println(@Nullable Object value) {
    if (value instanceof Throwable thrown) {
      // It goes down as it is, so that another job's tee can also tell a stack trace's start.
      target().println(thrown);
      lines.addThrowable(thrown);
    } else {
      println(String.valueOf(value));
    }
  }

  @Override
  public void println(boolean value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(char value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(int value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(long value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(float value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(double value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(char[] value) {
    println(String.valueOf(value));
  }

  // The inherited methods print piece by piece, which would part the text at each line break.
  @Override
  @SuppressWarnings("AnnotateFormatMethod")
  public PrintStream format(String format, Object... arguments) {
    return append(String.format(format, arguments));
  }

  @Override
  @SuppressWarnings("AnnotateFormatMethod")
  public PrintStream format(Locale locale, String format, Object... arguments) {
    return append(String.format(locale, format, arguments));
  }

  private PrintStream target() {
    return requireNonNull(below.get());
  }
}
