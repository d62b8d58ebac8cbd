package dev.taillight.cli.serve;

import dev.taillight.cli.error.CommandException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --data} option. */
public final class DataOption {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "The folder for logs and job history. Default: taillight under XDG_DATA_HOME, else under"
              + " ~/.local/share.")
  @Nullable Path folder;

  /** Whether the user chose the folder. */
  public boolean isGiven() {
    return folder != null;
  }

  public Path folder() {
    if (folder == null) {
      return defaultFolder(System.getenv());
    }
    if (folder.toString().isEmpty()) {
      throw new CommandException("--data is empty. Name a folder, or leave the option out.");
    }
    return folder;
  }

  static Path defaultFolder(Map<String, String> environment) {
    // The XDG specification has a relative path ignored.
    Path dataHome = Path.of(environment.getOrDefault("XDG_DATA_HOME", ""));
    if (dataHome.isAbsolute()) {
      return dataHome.resolve("taillight");
    }
    String home = environment.getOrDefault("HOME", "");
    return Path.of(
        home.isEmpty() ? System.getProperty("user.home") : home, ".local", "share", "taillight");
  }
}
