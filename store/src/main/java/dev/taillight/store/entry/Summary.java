package dev.taillight.store.entry;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a segment without reading it. It lies beside the segment, so that the store
 * opens without DuckDB.
 *
 * @param checksum of the segment's file
 * @param values all values, null among them, of each column that has few
 * @param irregular the payload columns whose key, in some entry, holds something other than text
 * @param hasRepeats whether any row is marked {@code repeated}
 * @param sequences each sender's highest sequence
 */
record Summary(
    @Nullable Integer checksum,
    TimeRange times,
    Map<Column, Set<@Nullable String>> values,
    Set<Column> irregular,
    boolean hasRepeats,
    Map<String, Long> sequences) {

  /** Stands in for a summary that was lost. It rules nothing out. */
  static final Summary UNKNOWN =
      new Summary(null, TimeRange.ALL, Map.of(), Column.IN_PAYLOAD, true, Map.of());

  /** The summary of a segment as it is written. */
  static final class Builder {
    private static final int MAX_VALUES = 256;
    private static final int MAX_CHARACTERS = 16_384;

    private final Map<Column, Set<@Nullable String>> values = new EnumMap<>(Column.class);
    private final Map<Column, Integer> characters = new EnumMap<>(Column.class);
    private final Set<Column> irregular = EnumSet.noneOf(Column.class);

    Builder() {
      Column.ALL.forEach(column -> values.put(column, new HashSet<>()));
    }

    void add(Column column, @Nullable String value) {
      Set<@Nullable String> seen = values.get(column);
      if (seen != null && seen.add(value) && value != null) {
        int length = characters.merge(column, value.length(), Integer::sum);
        if (seen.size() > MAX_VALUES || length > MAX_CHARACTERS) {
          values.remove(column);
        }
      }
    }

    void addPayload(Map<String, Object> payload, Row row) {
      for (Column column : Column.IN_PAYLOAD) {
        if (row.get(column) == null && payload.containsKey(column.key())) {
          irregular.add(column);
        }
      }
    }

    Summary build(int checksum, TimeRange times, boolean hasRepeats, Map<String, Long> sequences) {
      return new Summary(checksum, times, values, irregular, hasRepeats, sequences);
    }
  }

  /** The checksum of all that follows it, then the fields. */
  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(0);
    out.writeInt(requireNonNull(checksum));
    for (Instant time : List.of(times.first(), times.last())) {
      out.writeLong(time.getEpochSecond());
      out.writeInt(time.getNano());
    }
    out.writeBoolean(hasRepeats);
    out.writeInt(Column.ALL.size());
    for (Column column : Column.ALL) {
      Set<@Nullable String> known = values.getOrDefault(column, Set.of());
      out.writeUTF(column.name());
      out.writeBoolean(irregular.contains(column));
      out.writeInt(known.size());
      for (String value : known) {
        out.writeBoolean(value != null);
        if (value != null) {
          out.writeUTF(value);
        }
      }
    }
    out.writeInt(sequences.size());
    for (Map.Entry<String, Long> sender : sequences.entrySet()) {
      out.writeUTF(sender.getKey());
      out.writeLong(sender.getValue());
    }
    ByteBuffer encoded = ByteBuffer.wrap(bytes.toByteArray());
    return encoded.putInt(0, WalFile.checksum(encoded.position(Integer.BYTES))).array();
  }

  /** Null if the bytes are damaged. */
  static @Nullable Summary decode(byte[] bytes) throws IOException {
    ByteBuffer encoded = ByteBuffer.wrap(bytes);
    if (bytes.length <= Integer.BYTES || encoded.getInt() != WalFile.checksum(encoded)) {
      return null;
    }
    DataInputStream in =
        new DataInputStream(new ByteArrayInputStream(bytes, Integer.BYTES, bytes.length));
    int checksum = in.readInt();
    TimeRange times =
        new TimeRange(
            Instant.ofEpochSecond(in.readLong(), in.readInt()),
            Instant.ofEpochSecond(in.readLong(), in.readInt()));
    boolean hasRepeats = in.readBoolean();
    Builder columns = new Builder();
    for (int left = in.readInt(); left > 0; left--) {
      Column column = Column.valueOf(in.readUTF());
      if (in.readBoolean()) {
        columns.irregular.add(column);
      }
      for (int known = in.readInt(); known > 0; known--) {
        columns.add(column, in.readBoolean() ? in.readUTF() : null);
      }
    }
    columns.values.values().removeIf(Set::isEmpty);
    Map<String, Long> sequences = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      sequences.put(in.readUTF(), in.readLong());
    }
    return columns.build(checksum, times, hasRepeats, sequences);
  }
}
