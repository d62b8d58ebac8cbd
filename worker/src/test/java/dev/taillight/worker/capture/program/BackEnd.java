package dev.taillight.worker.capture.program;

import dev.taillight.model.log.LogLevel;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;

/**
 * A user's logging set-up, at INFO. Each has console output, a non-additive logger {@code
 * app.apart}, filters on {@code app.filtered}, {@code app.silenced} at ERROR, and whatever
 * asynchronous delivery it offers on {@code app.async}. Its files go to {@link #folder}.
 */
public interface BackEnd {
  /** Loads the configuration anew. */
  void configure() throws Exception;

  void setLevel(String logger, LogLevel level);

  /** Gives a logger one more appender, and makes it non-additive. */
  void divert(String logger, Path file) throws IOException;

  /** Everything that a tap could have left behind. */
  List<Object> hooks();

  /** The files that the lines of {@code app.async} reach. */
  default List<String> asyncFiles() {
    return List.of("queued.log");
  }

  static Path folder() {
    return Path.of(System.getProperty("logs"));
  }

  static URL resource(String name) {
    return BackEnd.class.getResource("/back-ends/" + name);
  }

  static BackEnd ofThisJvm() throws ReflectiveOperationException {
    return Class.forName(System.getProperty("backEnd"))
        .asSubclass(BackEnd.class)
        .getConstructor()
        .newInstance();
  }
}
