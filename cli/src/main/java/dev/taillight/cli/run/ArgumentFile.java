package dev.taillight.cli.run;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Arguments for {@code java} that stay out of the process list, where any user can read them. */
final class ArgumentFile {
  private ArgumentFile() {}

  /** Takes a folder that only this user can read, and returns the one argument to pass. */
  static String in(Path folder, List<String> arguments) throws IOException {
    String lines = arguments.stream().map(ArgumentFile::quoted).collect(Collectors.joining("\n"));
    Charset ofArguments = Charset.forName(System.getProperty("sun.jnu.encoding"));
    return "@" + Files.write(folder.resolve("arguments"), (lines + "\n").getBytes(ofArguments));
  }

  private static String quoted(String argument) {
    return '"'
        + argument
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + '"';
  }
}
