package dev.taillight.worker.hostlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.worker.hostlog.format.EntryAssembler;
import java.io.ByteArrayOutputStream;
import java.time.Instant;

/** Cuts a file's bytes into lines of bounded length. A line waits here for its end. */
final class LineSplitter {
  /** More than an entry holds, so the outbox marks a line that was cut here. */
  static final int LONGEST = 256 << 10;

  private final EntryAssembler entries;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  private long lineStart;
  private long offset;

  LineSplitter(EntryAssembler entries, long offset) {
    this.entries = entries;
    this.lineStart = offset;
    this.offset = offset;
  }

  /** The offset of the next byte. */
  long offset() {
    return offset;
  }

  /** The offset of the line that waits for its end. */
  long lineStart() {
    return lineStart;
  }

  void add(byte[] bytes, int from, int to, Instant now) {
    for (int at = from; at < to; ) {
      int start = at;
      // A writer that keeps its offset when its file is truncated leaves a hole of zeros.
      while (line.size() == 0 && start < to && bytes[start] == 0) {
        start++;
      }
      int end = start;
      while (end < to && bytes[end] != '\n') {
        end++;
      }
      line.write(bytes, start, Math.min(end - start, LONGEST - line.size()));
      int next = Math.min(end + 1, to);
      offset += next - at;
      at = next;
      if (end < to) {
        endLine(now);
      }
    }
  }

  /** Passes on a last line whose end will not come. */
  void finish(Instant now) {
    if (line.size() > 0) {
      endLine(now);
    }
  }

  private void endLine(Instant now) {
    String text = line.toString(UTF_8);
    int from = text.startsWith("\uFEFF") ? 1 : 0;
    entries.add(
        text.substring(from, text.length() - (text.endsWith("\r") ? 1 : 0)), lineStart, now);
    line.reset();
    lineStart = offset;
  }
}
