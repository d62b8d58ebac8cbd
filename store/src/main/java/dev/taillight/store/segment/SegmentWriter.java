package dev.taillight.store.segment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import dev.taillight.store.Checksums;
import dev.taillight.store.block.Column;
import dev.taillight.store.block.MemoryBlock;
import dev.taillight.store.block.Pick;
import dev.taillight.store.block.Summary;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Writes a Parquet file with a row group for each block. What Taillight needs to search it lies
 * where other readers do not look: each block's indexes after its row group, and the list of blocks
 * and the file's head before Parquet's footer.
 */
public final class SegmentWriter {
  static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

  private final OutputStream file;
  private final List<SchemaElement> columns = Layout.columns();
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final ByteArrayOutputStream blockList = new ByteArrayOutputStream();
  private long offset;

  private SegmentWriter(OutputStream file) {
    this.file = file;
  }

  /**
   * Writes a whole file, and does not sync it.
   *
   * @param rows at least one, in the order stored
   * @param sequences each sender's highest
   */
  public static void write(List<Pick> rows, Map<String, Long> sequences, Path target)
      throws IOException {
    try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(target), 1 << 18)) {
      new SegmentWriter(file).write(Arrangement.of(rows), sequences);
    }
  }

  private void write(List<List<Pick>> blocks, Map<String, Long> sequences) throws IOException {
    append(MAGIC);
    Summary whole = null;
    long weight = 0;
    for (List<Pick> picks : blocks) {
      MemoryBlock block = Pick.gather(picks);
      writeBlock(block);
      whole = whole == null ? block.summary() : whole.plus(block.summary());
      weight += block.weight();
    }
    Head head =
        new Head(
            requireNonNull(whole),
            weight,
            sequences,
            append(Zstd.compress(blockList.toByteArray())),
            blockList.size());
    ByteArrayOutputStream end = new ByteArrayOutputStream();
    append(head.encode()).writeTo(new DataOutputStream(end));

    List<SchemaElement> schema = new ArrayList<>(columns);
    schema.addFirst(new SchemaElement("entry").setNum_children(columns.size()));
    Util.writeFileMetaData(
        new FileMetaData(2, schema, whole.rows(), rowGroups)
            .setCreated_by("taillight version 2 (build 0)"),
        end);
    end.write(
        ByteBuffer.allocate(Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(end.size() - Extent.BYTES)
            .array());
    end.write(MAGIC);
    append(end.toByteArray());
  }

  private void writeBlock(MemoryBlock block) throws IOException {
    int rows = block.summary().rows();
    List<Chunk> chunks = new ArrayList<>();
    chunks.add(Encodings.ofTimes(block.times()));
    chunks.add(Encodings.ofShorts(block.nanos()));
    chunks.add(Encodings.ofLongs(block.received()));
    for (Column column : Column.ALL) {
      chunks.add(Encodings.ofTexts(block.texts(column), column, rows));
    }
    chunks.add(Encodings.ofFlags(block.repeated(), rows));

    DataOutputStream listed = new DataOutputStream(blockList);
    block.summary().writeTo(listed);
    List<ColumnChunk> described = new ArrayList<>();
    for (int index = 0; index < chunks.size(); index++) {
      ByteArrayOutputStream pages = new ByteArrayOutputStream();
      described.add(chunks.get(index).writeTo(pages, columns.get(index), rows, offset));
      append(pages.toByteArray()).writeTo(listed);
    }
    append(Grams.of(block, false)).writeTo(listed);
    append(Grams.of(block, true)).writeTo(listed);
    rowGroups.add(
        new RowGroup(
            described,
            described.stream()
                .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
                .sum(),
            rows));
  }

  private Extent append(byte[] bytes) throws IOException {
    file.write(bytes);
    offset += bytes.length;
    return new Extent(offset - bytes.length, bytes.length, Checksums.of(ByteBuffer.wrap(bytes)));
  }
}
