package dev.taillight.worker.hostlog;

import dev.taillight.model.log.LogLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what it is given. */
class Recording implements Destination {
  final List<String> messages = new CopyOnWriteArrayList<>();
  final List<String> warnings = new CopyOnWriteArrayList<>();

  static void append(Path file, String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  @Override
  public void add(LogLine line) {
    messages.add(line.message());
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  @Override
  public void secure() {}
}
