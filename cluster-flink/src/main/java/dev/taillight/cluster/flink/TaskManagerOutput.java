package dev.taillight.cluster.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The files that a task manager writes, and what they say of why it ended. */
record TaskManagerOutput(Path log, Path console) {
  /** What Flink exits with after a fatal error, whichever that was. */
  private static final Set<Integer> FATAL_CODES = Set.of(1, 239, 255);

  private static final int TAIL_BYTES = 16 << 10;
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("(?m)^(?:Caused by: )?(java\\.lang\\.OutOfMemoryError.*)");
  private static final Pattern ERROR =
      Pattern.compile(
          "(?m)^(?:Caused by: )?([\\w.]+(?:Exception|Error): .*|(?:Unrecognized|Invalid|Error"
              + " occurred) .*)");

  TaskManagerOutput(Path home, String id) {
    this(home.resolve(id + ".log"), home.resolve(id + ".out"));
  }

  String describeExit(int code) {
    Optional<String> error =
        FATAL_CODES.contains(code) ? lastMatch(OUT_OF_MEMORY) : Optional.empty();
    return "The task manager exited with code "
        + code
        + error.map(text -> " after " + text).orElse(".");
  }

  String describeFailedStart(int code) {
    return "A task manager exited with code %d%s. Check the --conf settings."
        .formatted(code, lastMatch(ERROR).map(text -> " (" + text + ")").orElse(""));
  }

  private Optional<String> lastMatch(Pattern pattern) {
    return pattern
        .matcher(tailOf(console) + "\n" + tailOf(log))
        .results()
        .reduce((earlier, later) -> later)
        .map(match -> match.group(1));
  }

  private static String tailOf(Path path) {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      byte[] bytes = new byte[(int) Math.min(file.length(), TAIL_BYTES)];
      file.seek(file.length() - bytes.length);
      file.readFully(bytes);
      return new String(bytes, UTF_8);
    } catch (IOException e) {
      // The process died before it wrote this file.
      return "";
    }
  }
}
