package dev.taillight.worker.hostlog.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kind of header. */
interface Format {
  /** Reads the header off a line, or returns null if the line is not in this format. */
  @Nullable Line read(Line line, Times times);

  static @Nullable Line firstOf(List<Format> formats, Line line, Times times) {
    for (Format format : formats) {
      Line read = format.read(line, times);
      if (read != null) {
        return read;
      }
    }
    return null;
  }
}
