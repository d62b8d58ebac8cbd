package dev.taillight.store.segment;

import dev.taillight.store.block.Column;
import dev.taillight.store.block.Texts;
import dev.taillight.store.block.TextsBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayReader;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.io.api.Binary;

/** A block's columns in Parquet's encodings, there and back. */
final class Encodings {
  private static final ByteBufferAllocator HEAP = HeapByteBufferAllocator.getInstance();
  private static final int FIRST_SLAB = 256;
  private static final int PAGE = 1 << 20;

  private Encodings() {}

  static Chunk ofTimes(long[] times) throws IOException {
    ValuesWriter writer = new DeltaBinaryPackingValuesWriterForLong(FIRST_SLAB, PAGE, HEAP);
    for (long time : times) {
      writer.writeLong(time);
    }
    return new Chunk(Encoding.DELTA_BINARY_PACKED, bytesOf(writer.getBytes()));
  }

  static long[] toTimes(Chunk chunk, int rows) throws IOException {
    ValuesReader reader = new DeltaBinaryPackingValuesReader();
    reader.initFromPage(rows, ByteBufferInputStream.wrap(ByteBuffer.wrap(chunk.page())));
    long[] times = new long[rows];
    for (int row = 0; row < rows; row++) {
      times[row] = reader.readLong();
    }
    return times;
  }

  /** For numbers that come in runs, which compression finds. */
  static Chunk ofLongs(long[] numbers) {
    byte[] page = new byte[Long.BYTES * numbers.length];
    plain(page).asLongBuffer().put(numbers);
    return new Chunk(Encoding.PLAIN, page);
  }

  static long[] toLongs(Chunk chunk, int rows) {
    long[] numbers = new long[rows];
    plain(chunk.page()).asLongBuffer().get(numbers);
    return numbers;
  }

  static Chunk ofShorts(short[] numbers) {
    ByteBuffer page =
        ByteBuffer.allocate(Integer.BYTES * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
    for (short number : numbers) {
      page.putInt(number);
    }
    return new Chunk(Encoding.PLAIN, page.array());
  }

  static short[] toShorts(Chunk chunk, int rows) {
    ByteBuffer page = plain(chunk.page());
    short[] numbers = new short[rows];
    for (int row = 0; row < rows; row++) {
      numbers[row] = (short) page.getInt();
    }
    return numbers;
  }

  static Chunk ofFlags(BitSet flags, int rows) {
    return new Chunk(
        Encoding.PLAIN, Arrays.copyOf(flags.toByteArray(), Math.ceilDiv(rows, Byte.SIZE)));
  }

  static BitSet toFlags(Chunk chunk) {
    return BitSet.valueOf(chunk.page());
  }

  /** The page begins with which rows have a value. Unshared values are in the order of the rows. */
  static Chunk ofTexts(Texts texts, Column column, int rows) throws IOException {
    RunLengthBitPackingHybridEncoder present =
        new RunLengthBitPackingHybridEncoder(1, FIRST_SLAB, PAGE, HEAP);
    for (int row = 0; row < rows; row++) {
      present.writeInt(texts.codeAt(row) == Texts.ABSENT ? 0 : 1);
    }
    BytesInput flags = present.toBytes();
    BytesInput head = BytesInput.concat(BytesInput.fromInt((int) flags.size()), flags);
    if (column == Column.INSERT_ID) {
      ValuesWriter ids = new DeltaByteArrayWriter(FIRST_SLAB, PAGE, HEAP);
      for (int code = 0; code < texts.size(); code++) {
        ids.writeBytes(
            Binary.fromConstantByteArray(texts.data(), texts.start(code), texts.length(code)));
      }
      return new Chunk(Encoding.DELTA_BYTE_ARRAY, bytesOf(head, ids.getBytes()));
    }
    if (!column.sharesValues() || texts.size() == 0) {
      return new Chunk(Encoding.PLAIN, bytesOf(head, BytesInput.from(texts.data())));
    }
    // Whole bytes are wider than needed, and compress far better.
    byte width = (byte) (texts.size() <= 256 ? Byte.SIZE : Short.SIZE);
    RunLengthBitPackingHybridEncoder codes =
        new RunLengthBitPackingHybridEncoder(width, FIRST_SLAB, PAGE, HEAP);
    for (int row = 0; row < rows; row++) {
      if (texts.codeAt(row) != Texts.ABSENT) {
        codes.writeInt(texts.codeAt(row));
      }
    }
    return new Chunk(
        Encoding.RLE_DICTIONARY,
        bytesOf(head, BytesInput.from(new byte[] {width}), codes.toBytes()),
        texts.data(),
        texts.size());
  }

  static Texts toTexts(Chunk chunk, int rows) throws IOException {
    byte[] page = chunk.page();
    int start = Integer.BYTES + plain(page).getInt();
    RunLengthBitPackingHybridDecoder present = runsAt(page, Integer.BYTES, 1);
    RunLengthBitPackingHybridDecoder numbers =
        chunk.dictionarySize() > 0 ? runsAt(page, start + 1, page[start]) : null;
    short[] codes = new short[rows];
    int size = 0;
    for (int row = 0; row < rows; row++) {
      codes[row] =
          present.readInt() == 0
              ? Texts.ABSENT
              : (short) (numbers == null ? size++ : numbers.readInt());
    }
    if (numbers != null) {
      return new Texts(chunk.dictionary(), chunk.dictionarySize(), codes);
    }
    if (chunk.encoding() == Encoding.PLAIN) {
      return new Texts(Arrays.copyOfRange(page, start, page.length), size, codes);
    }
    ValuesReader reader = new DeltaByteArrayReader();
    reader.initFromPage(
        rows,
        ByteBufferInputStream.wrap(ByteBuffer.wrap(page, start, page.length - start).slice()));
    TextsBuilder ids = new TextsBuilder(rows, false);
    for (int row = 0; row < rows; row++) {
      byte[] id = reader.readBytes().getBytesUnsafe();
      ids.set(row, ids.add(id, 0, id.length));
    }
    return ids.build();
  }

  private static RunLengthBitPackingHybridDecoder runsAt(byte[] page, int start, int width) {
    return new RunLengthBitPackingHybridDecoder(
        width, new ByteArrayInputStream(page, start, page.length - start));
  }

  private static ByteBuffer plain(byte[] page) {
    return ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] bytesOf(BytesInput... parts) throws IOException {
    BytesInput whole = BytesInput.concat(parts);
    ByteArrayOutputStream out = new ByteArrayOutputStream((int) whole.size());
    whole.writeAllTo(out);
    return out.toByteArray();
  }
}
