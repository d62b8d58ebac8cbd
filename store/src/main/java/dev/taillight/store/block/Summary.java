package dev.taillight.store.block;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a block or a segment without reading it.
 *
 * @param irregular whether a payload's key that has a column holds something other than text
 * @param values how many rows have each value, null among them, for the columns that have few
 */
public record Summary(
    int rows,
    Range times,
    Range received,
    boolean hasRepeats,
    boolean irregular,
    Map<Column, List<Count>> values) {
  private static final int MOST_VALUES = 256;
  private static final int MOST_BYTES = 16_384;
  private static final int LONGEST_CONSTANT = 1024;

  public record Count(@Nullable String value, int rows) {}

  /** In {@link Micros}, with both ends included. */
  public record Range(long first, long last) {
    public static Range of(long[] times) {
      long first = Long.MAX_VALUE;
      long last = Long.MIN_VALUE;
      for (long time : times) {
        first = Math.min(first, time);
        last = Math.max(last, time);
      }
      return new Range(first, last);
    }

    public boolean contains(long time) {
      return time >= first && time <= last;
    }

    public boolean overlaps(Range other) {
      return first <= other.last && last >= other.first;
    }

    Range with(Range other) {
      return new Range(Math.min(first, other.first), Math.max(last, other.last));
    }
  }

  static Map<Column, List<Count>> valuesOf(Map<Column, Texts> columns, int rows) {
    Map<Column, List<Count>> values = new EnumMap<>(Column.class);
    columns.forEach((column, texts) -> {
      if (texts.isConstant() && texts.data().length <= LONGEST_CONSTANT) {
        values.put(column, List.of(new Count(texts.at(0), rows)));
      } else if (column.isListed()
          && texts.size() <= MOST_VALUES
          && texts.data().length <= MOST_BYTES) {
        int[] counts = new int[texts.size() + 1];
        for (int row = 0; row < rows; row++) {
          counts[texts.codeAt(row) + 1]++;
        }
        values.put(
            column,
            IntStream.range(Texts.ABSENT, texts.size())
                .filter(code -> counts[code + 1] > 0)
                .mapToObj(code ->
                    new Count(code == Texts.ABSENT ? null : texts.value(code), counts[code + 1]))
                .toList());
      }
    });
    return values;
  }

  /** The summary of the rows of both. */
  public Summary plus(Summary other) {
    Map<Column, List<Count>> both = new EnumMap<>(Column.class);
    values.forEach((column, counts) -> {
      List<Count> others = other.values.get(column);
      if (others != null) {
        Map<@Nullable String, Integer> sum = new HashMap<>();
        Stream.concat(counts.stream(), others.stream())
            .forEach(count -> sum.merge(count.value(), count.rows(), Integer::sum));
        if (sum.size() <= (column.isListed() ? MOST_VALUES : 1)) {
          both.put(
              column,
              sum.entrySet().stream()
                  .map(each -> new Count(each.getKey(), each.getValue()))
                  .toList());
        }
      }
    });
    return new Summary(
        rows + other.rows,
        times.with(other.times),
        received.with(other.received),
        hasRepeats || other.hasRepeats,
        irregular || other.irregular,
        both);
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(rows);
    for (Range range : List.of(times, received)) {
      out.writeLong(range.first());
      out.writeLong(range.last());
    }
    out.writeBoolean(hasRepeats);
    out.writeBoolean(irregular);
    for (Column column : Column.ALL) {
      List<Count> counts = values.getOrDefault(column, List.of());
      out.writeShort(counts.size());
      for (Count count : counts) {
        out.writeInt(count.value() == null ? -count.rows() : count.rows());
        if (count.value() != null) {
          out.writeUTF(count.value());
        }
      }
    }
  }

  /** Takes the texts that earlier summaries have, to share them. */
  public static Summary read(DataInput in, Map<String, String> texts) throws IOException {
    int rows = in.readInt();
    Range times = new Range(in.readLong(), in.readLong());
    Range received = new Range(in.readLong(), in.readLong());
    boolean hasRepeats = in.readBoolean();
    boolean irregular = in.readBoolean();
    Map<Column, List<Count>> values = new EnumMap<>(Column.class);
    for (Column column : Column.ALL) {
      Count[] counts = new Count[in.readShort()];
      for (int index = 0; index < counts.length; index++) {
        int signed = in.readInt();
        counts[index] =
            new Count(
                signed < 0 ? null : texts.computeIfAbsent(in.readUTF(), text -> text),
                Math.abs(signed));
      }
      if (counts.length > 0) {
        values.put(column, List.of(counts));
      }
    }
    return new Summary(rows, times, received, hasRepeats, irregular, values);
  }
}
