package dev.taillight.store.entry;

import dev.taillight.store.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What the files on disk amount to, wherever the last run stopped. A segment exists only when it is
 * whole, so it replaces the log file of its number.
 *
 * @param wal the file of the last unsealed batches, open for more
 */
record Recovery(Catalog.Contents contents, WalFile wal) {
  static Recovery of(EntryFiles files) throws IOException {
    files.clearScratch();
    List<Segment> segments = new ArrayList<>();
    List<Unsealed> unsealed = new ArrayList<>();
    long last = 0;
    boolean canGoOn = false;
    long end = 0;
    List<Long> numbers = files.numbers();
    for (long number : numbers) {
      last = number;
      canGoOn = false;
      if (Files.exists(files.segment(number))) {
        segments.add(new Segment(number, files.segment(number), summary(files, number)));
        if (Files.exists(files.wal(number))) {
          DurableFiles.syncName(files.segment(number));
          Files.delete(files.wal(number));
        }
      } else if (Files.exists(files.wal(number))) {
        WalFile.Content content = WalFile.read(files.wal(number));
        unsealed.add(replay(number, content));
        // Only the newest file can have been cut short by a crash.
        boolean cutShort = content.end() < Files.size(files.wal(number));
        if (content.damaged() || (cutShort && number < Collections.max(numbers))) {
          files.copyAside(
              files.wal(number),
              "Part of the write-ahead log is damaged, and its entries are missing from searches.");
        }
        canGoOn = !content.damaged();
        end = content.end();
      } else if (Files.exists(files.summary(number))) {
        files.setAside(files.summary(number), "A segment is gone, and only its summary is left.");
      }
    }
    if (!canGoOn) {
      unsealed.add(new Unsealed(++last));
      end = 0;
    }
    return new Recovery(
        new Catalog.Contents(segments, unsealed), WalFile.open(files.wal(last), end));
  }

  private static Unsealed replay(long number, WalFile.Content content) {
    Unsealed unsealed = new Unsealed(number);
    content.payloads().forEach(payload -> unsealed.add(BatchDecoder.decode(payload)));
    return unsealed;
  }

  private static Summary summary(EntryFiles files, long number) throws IOException {
    Path file = files.summary(number);
    if (!Files.exists(file)) {
      return Summary.UNKNOWN;
    }
    Summary summary = Summary.decode(Files.readAllBytes(file));
    if (summary == null) {
      files.setAside(
          file, "A segment's summary is damaged. No entry is lost, but searches are slower.");
      return Summary.UNKNOWN;
    }
    return summary;
  }
}
