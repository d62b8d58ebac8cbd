package dev.taillight.cli.run;

import dev.taillight.cli.error.CommandException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the jars of the other modules are. The {@code taillight} script names the checkout. */
final class Installation {
  private Installation() {}

  /** A module's jar, then those that it needs to run. */
  static List<String> classPathOf(String module) {
    try {
      String dependencies = Files.readString(target(module).resolve("classpath")).strip();
      return Stream.concat(
              Stream.of(jarOf(module).toString()),
              Stream.of(dependencies.split(File.pathSeparator)))
          .toList();
    } catch (IOException e) {
      throw notBuilt(module);
    }
  }

  static Path jarOf(String module) {
    Path jar = target(module).resolve("taillight-" + module + ".jar");
    if (!Files.isRegularFile(jar)) {
      throw notBuilt(module);
    }
    return jar;
  }

  private static Path target(String module) {
    return Path.of(System.getProperty("taillight.home", ""))
        .toAbsolutePath()
        .resolve(module)
        .resolve("target");
  }

  private static CommandException notBuilt(String module) {
    return new CommandException(
        "The %s module is not built. Start Taillight with the 'taillight' script, which builds it."
            .formatted(module));
  }
}
