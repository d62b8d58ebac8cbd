package dev.taillight.store.entry;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Parquet file of entries, which never changes. */
final class Segment {
  private final long number;
  private final Path file;
  private final Summary summary;
  private boolean verified;
  private boolean damaged;

  Segment(long number, Path file, Summary summary) {
    this.number = number;
    this.file = file;
    this.summary = summary;
  }

  long number() {
    return number;
  }

  Path file() {
    return file;
  }

  Summary summary() {
    return summary;
  }

  /**
   * Whether the file is as it was written. Parquet need not notice a changed byte, so the file is
   * checked on first use, and {@code again} after DuckDB has failed to read it.
   */
  synchronized boolean isIntact(boolean again) throws IOException {
    if (!damaged && (again || !verified)) {
      Integer expected = summary.checksum();
      damaged = !Files.exists(file) || (expected != null && expected != checksum(file));
      verified = true;
    }
    return !damaged;
  }

  static int checksum(Path file) throws IOException {
    return WalFile.checksum(ByteBuffer.wrap(Files.readAllBytes(file)));
  }
}
