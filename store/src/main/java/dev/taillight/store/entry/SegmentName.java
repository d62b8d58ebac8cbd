package dev.taillight.store.entry;

import dev.taillight.store.segment.Segment;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a segment by the log files whose entries it holds, and by how often they were rewritten. So
 * the names alone tell which segments a newer one has replaced.
 */
record SegmentName(long first, long last, int generation) {
  private static final Pattern NAME =
      Pattern.compile("([0-9]{12})-([0-9]{12})-([0-9]{1,9})\\.parquet");

  static Optional<SegmentName> of(Path file) {
    Matcher name = NAME.matcher(file.getFileName().toString());
    return name.matches()
        ? Optional.of(
            new SegmentName(
                Long.parseLong(name.group(1)),
                Long.parseLong(name.group(2)),
                Integer.parseInt(name.group(3))))
        : Optional.empty();
  }

  /** Takes neighbours, oldest first. */
  static SegmentName replacing(List<Segment> segments) {
    List<SegmentName> names =
        segments.stream().map(segment -> of(segment.file()).orElseThrow()).toList();
    return new SegmentName(
        names.getFirst().first,
        names.getLast().last,
        1 + names.stream().mapToInt(SegmentName::generation).max().orElseThrow());
  }

  boolean holds(long number) {
    return number >= first && number <= last;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%012d-%012d-%d.parquet", first, last, generation);
  }
}
