package dev.taillight.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** A real process, with its output so far. Closing it ends it and all that it started. */
public final class Program implements AutoCloseable {
  /** No wait is expected to come near this. It only keeps a broken test from hanging. */
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  private static final Pattern SUBMITTED =
      Pattern.compile("^Submitted job: (\\S+)$", Pattern.MULTILINE);

  private final Process process;
  private final Path out;
  private final Path err;

  Program(ProcessBuilder command) {
    try {
      out = Files.createTempFile(Checkout.scratch(), "out", ".txt");
      err = Files.createTempFile(Checkout.scratch(), "err", ".txt");
      process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String out() {
    return read(out);
  }

  public String err() {
    return read(err);
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** What any user of this machine sees of it and of the processes that it has started. */
  public List<String> commandLines() {
    return Stream.concat(Stream.of(handle()), process.descendants())
        .flatMap(each -> {
          // ProcessHandle.info() gives up on a command line as long as Spark's.
          try {
            return Stream.of(Files.readString(Path.of("/proc/" + each.pid() + "/cmdline")));
          } catch (IOException gone) {
            return Stream.empty();
          }
        })
        .toList();
  }

  /** Waits for the end, and gives the exit code. */
  public int status() {
    try {
      await().atMost(PATIENCE).until(() -> !process.isAlive());
    } catch (ConditionTimeoutException e) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError("The program did not end. " + this, e);
    }
    return process.exitValue();
  }

  public Program succeeds() {
    assertThat(status()).as(this::toString).isZero();
    return this;
  }

  /** Checks for a failure of one line and nothing else, and gives that line. */
  public String failsInOneLine() {
    assertThat(status()).as(this::toString).isNotZero();
    assertThat(err().lines())
        .as(this::toString)
        .singleElement()
        .asString()
        .startsWith("taillight: ");
    return err();
  }

  public void awaitOut(String text) {
    awaitWhileAlive(() -> out().contains(text));
  }

  /** Waits for the program to submit its first job, or its second, and so on. */
  public String jobId(int index) {
    awaitWhileAlive(() -> SUBMITTED.matcher(out()).results().count() > index);
    return SUBMITTED.matcher(out()).results().toList().get(index).group(1);
  }

  public String jobId() {
    return jobId(0);
  }

  /** Waits for a condition, and fails at once if the program ends without it. */
  public void awaitWhileAlive(BooleanSupplier condition) {
    await().atMost(PATIENCE).until(() -> !process.isAlive() || condition.getAsBoolean());
    assertThat(condition.getAsBoolean()).as(this::toString).isTrue();
  }

  @Override
  public void close() {
    List<ProcessHandle> started = process.descendants().toList();
    process.destroy();
    status();
    started.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public String toString() {
    return "standard output:%n%s%nstandard error:%n%s".formatted(out(), err());
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
