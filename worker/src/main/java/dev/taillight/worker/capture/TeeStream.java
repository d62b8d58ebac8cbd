package dev.taillight.worker.capture;

import java.io.PrintStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Passes each call on to a stream as it was made, so its bytes stay the same, and copies the text.
 */
final class TeeStream extends PrintStream implements Layer<PrintStream> {
  private final PrintStream target;
  private final PrintedLines lines;

  private volatile boolean ended;

  TeeStream(PrintStream target, PrintedLines lines) {
    super(target);
    this.target = target;
    this.lines = lines;
  }

  void end() {
    ended = true;
  }

  @Override
  public PrintStream get() {
    return target;
  }

  @Override
  public boolean getAsBoolean() {
    return ended;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    target.write(bytes, offset, length);
    if (!ended) {
      lines.addBytes(bytes, offset, length);
    }
  }

  @Override
  public void print(@Nullable String text) {
    target.print(text);
    copy(String.valueOf(text));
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
    target.println(text);
    copy(text + "\n");
  }

  @Override
  public void println(@Nullable Object value) {
    if (value instanceof Throwable thrown) {
      // It goes down as it is, so that another job's tee can also tell a stack trace's start.
      target.println(thrown);
      if (!ended) {
        lines.addThrowable(thrown);
      }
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

  // The inherited methods print piece by piece, which would part a formatted text at each line
  // break.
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

  private void copy(String text) {
    if (!ended) {
      lines.addText(text);
    }
  }
}
