package example;

import java.nio.file.Files;
import java.nio.file.Path;

/** Lets a test hold a pipeline at a chosen point, through files. */
final class Gates {
  private Gates() {}

  static void awaitFile(Path file, Runnable meanwhile) throws InterruptedException {
    while (!Files.exists(file)) {
      meanwhile.run();
      Thread.sleep(50);
    }
  }
}
