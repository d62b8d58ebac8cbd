package dev.taillight.worker.hostlog;

import dev.taillight.worker.hostlog.format.EntryAssembler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.zip.CRC32;

/**
 * One file being read, whatever becomes of its name. Each read goes over the last bytes again, to
 * notice a file that was truncated even if it has grown back.
 */
final class OpenFile {
  private static final int OVERLAP = 1 << 10;
  private static final int CHUNK = 64 << 10;

  enum Outcome {
    AT_END,
    MORE,
    TRUNCATED
  }

  private final FoundFile file;
  private final FileChannel channel;
  private final EntryAssembler entries;
  private final LineSplitter lines;
  private final ByteBuffer buffer = ByteBuffer.allocate(OVERLAP + CHUNK);

  private long checksum;
  private Instant grew;

  private OpenFile(
      FoundFile file, FileChannel channel, long offset, EntryAssembler entries, Instant now)
      throws IOException {
    this.file = file;
    this.channel = channel;
    this.entries = entries;
    this.lines = new LineSplitter(entries, offset);
    this.checksum = checksumAt(channel, offset);
    this.grew = now;
  }

  static OpenFile at(FoundFile file, long offset, EntryAssembler entries, Instant now)
      throws IOException {
    FileChannel channel = FileChannel.open(file.path());
    try {
      if (!FoundFile.at(file.path()).key().equals(file.key())) {
        throw new IOException("it was replaced while being opened");
      }
      return new OpenFile(file, channel, offset, entries, now);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** Whether a file has the bytes that were last read at a position. */
  static boolean holds(FoundFile file, Position position) {
    try (FileChannel channel = FileChannel.open(file.path())) {
      return channel.size() >= position.read()
          && (position.checksum() == Position.UNREAD
              || checksumAt(channel, position.read()) == position.checksum());
    } catch (IOException e) {
      return false;
    }
  }

  String key() {
    return file.key();
  }

  boolean isEmpty() {
    return lines.offset() == 0;
  }

  Duration quietFor(Instant now) {
    return Duration.between(grew, now).abs();
  }

  Position position() {
    return new Position(
        file.path().toString(),
        file.key(),
        Math.min(lines.lineStart(), entries.heldFrom()),
        lines.offset(),
        checksum);
  }

  /** Reads the next chunk. */
  Outcome read(Instant now) throws IOException {
    int overlap = (int) Math.min(lines.offset(), OVERLAP);
    int filled = fill(channel, buffer.clear(), lines.offset() - overlap);
    if (filled < overlap || checksumBefore(buffer, overlap) != checksum) {
      return Outcome.TRUNCATED;
    }
    if (filled > overlap) {
      lines.add(buffer.array(), overlap, filled, now);
      checksum = checksumBefore(buffer, filled);
      grew = now;
    }
    boolean atEnd = buffer.hasRemaining();
    entries.release(now, atEnd);
    return atEnd ? Outcome.AT_END : Outcome.MORE;
  }

  /** Passes on every whole line that has been read. */
  void flush() {
    entries.flush();
  }

  /** Passes on all that has been read, even a line without an end. */
  void finish(Instant now) {
    lines.finish(now);
    entries.flush();
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // Nothing was written, so nothing is lost.
    }
  }

  private static long checksumAt(FileChannel channel, long offset) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(offset, OVERLAP));
    return checksumBefore(bytes, fill(channel, bytes, offset - bytes.capacity()));
  }

  private static long checksumBefore(ByteBuffer bytes, int end) {
    CRC32 crc = new CRC32();
    crc.update(bytes.slice(Math.max(0, end - OVERLAP), Math.min(end, OVERLAP)));
    return crc.getValue();
  }

  private static int fill(FileChannel channel, ByteBuffer bytes, long offset) throws IOException {
    int count = 1;
    while (count > 0 && bytes.hasRemaining()) {
      count = channel.read(bytes, offset + bytes.position());
    }
    return bytes.position();
  }
}
