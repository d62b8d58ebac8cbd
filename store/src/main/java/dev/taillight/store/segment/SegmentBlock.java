package dev.taillight.store.segment;

import dev.taillight.query.Clue;
import dev.taillight.store.block.Block;
import dev.taillight.store.block.Column;
import dev.taillight.store.block.Summary;
import dev.taillight.store.block.Texts;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** A block on disk, whose columns are read as they are needed. */
final class SegmentBlock implements Block {
  private final Segment segment;
  private final PartCache cache;
  private final Summary summary;
  private final List<Extent> parts;

  SegmentBlock(Segment segment, PartCache cache, Summary summary, List<Extent> parts) {
    this.segment = segment;
    this.cache = cache;
    this.summary = summary;
    this.parts = parts;
  }

  @Override
  public Summary summary() {
    return summary;
  }

  @Override
  public long[] times() {
    return cache.get(
        this,
        Layout.TIME,
        () -> Encodings.toTimes(chunk(Layout.TIME), summary.rows()),
        times -> Long.BYTES * times.length);
  }

  @Override
  public short[] nanos() {
    return cache.get(
        this,
        Layout.TIME_NANOS,
        () -> Encodings.toShorts(chunk(Layout.TIME_NANOS), summary.rows()),
        nanos -> Short.BYTES * nanos.length);
  }

  @Override
  public long[] received() {
    return cache.get(
        this,
        Layout.RECEIVE_TIME,
        () -> Encodings.toLongs(chunk(Layout.RECEIVE_TIME), summary.rows()),
        times -> Long.BYTES * times.length);
  }

  @Override
  public BitSet repeated() {
    return summary.hasRepeats()
        ? cache.get(
            this,
            Layout.REPEATED,
            () -> Encodings.toFlags(chunk(Layout.REPEATED)),
            flags -> flags.size() / Byte.SIZE)
        : new BitSet(0);
  }

  @Override
  public Texts texts(Column column) {
    List<Summary.Count> known = summary.values().get(column);
    if (known != null && known.size() == 1) {
      return Texts.allOf(known.getFirst().value());
    }
    return cache.get(
        this,
        Layout.of(column),
        () -> Encodings.toTexts(chunk(Layout.of(column)), summary.rows()),
        Texts::weight);
  }

  @Override
  public boolean mayHold(Column column, Clue clue) {
    boolean insertIds = column == Column.INSERT_ID;
    int part = insertIds ? Layout.ID_GRAMS : Layout.TEXT_GRAMS;
    return Grams.mayHold(
        cache.get(this, part, () -> segment.read(parts.get(part)), table -> table.length),
        insertIds,
        clue);
  }

  private Chunk chunk(int part) throws IOException {
    return Chunk.read(segment.read(parts.get(part)));
  }
}
