package dev.taillight.store.entry;

import dev.taillight.store.DurableFiles;
import dev.taillight.store.segment.BadSegmentException;
import dev.taillight.store.segment.PartCache;
import dev.taillight.store.segment.Segment;
import dev.taillight.store.wal.WalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the files on disk amount to, wherever the last run stopped. A segment exists only when it is
 * whole, so it replaces the log files and the older segments of its numbers.
 *
 * @param wal the file of the last unsealed batches, open for more
 */
record Recovery(Catalog.Contents contents, WalFile wal) {
  static Recovery of(EntryFiles files, PartCache cache) throws IOException {
    files.clearScratch();
    List<Segment> segments = new ArrayList<>();
    List<SegmentName> names = new ArrayList<>();
    for (SegmentName name : files.segmentNames()) {
      Path file = files.segment(name);
      if (!names.isEmpty() && names.getLast().holds(name.first())) {
        deleteReplaced(file, files.segment(names.getLast()));
        continue;
      }
      try {
        segments.add(new Segment(file, cache));
        names.add(name);
      } catch (BadSegmentException _) {
        files.setAsideSegment(file);
      }
    }

    List<Unsealed> unsealed = new ArrayList<>();
    long newest = files.highestNumber();
    long end = -1;
    for (long number : files.walNumbers()) {
      Path file = files.wal(number);
      Optional<SegmentName> sealed = names.stream().filter(name -> name.holds(number)).findAny();
      if (sealed.isPresent()) {
        deleteReplaced(file, files.segment(sealed.get()));
        continue;
      }
      WalFile.Content content = WalFile.read(file);
      append(unsealed, Unsealed.replay(number, content.payloads()));
      // Only the newest file can have been cut short by a crash.
      if (content.damaged() || (content.end() < Files.size(file) && number < newest)) {
        files.copyAside(
            file,
            "Part of the write-ahead log is damaged, and its entries are missing from searches.");
      } else if (number == newest) {
        end = content.end();
      }
    }
    if (end < 0) {
      append(unsealed, new Unsealed(++newest));
    }
    return new Recovery(
        new Catalog.Contents(segments, unsealed),
        WalFile.open(files.wal(newest), Math.max(0, end)));
  }

  private static void deleteReplaced(Path file, Path replacement) throws IOException {
    DurableFiles.syncName(replacement);
    Files.delete(file);
  }

  private static void append(List<Unsealed> files, Unsealed next) {
    if (!files.isEmpty()) {
      files.getLast().precede(next);
    }
    files.add(next);
  }
}
