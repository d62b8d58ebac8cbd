package dev.taillight.store.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one column, from strings or from other blocks' columns but not from both. */
public final class TextsBuilder {
  private final short[] codes;
  private final boolean shares;
  private final Map<Object, Short> known = new HashMap<>();
  private final IdentityHashMap<Texts, short[]> translations = new IdentityHashMap<>();
  private byte[] data = new byte[64];
  private int length;
  private short size;
  private @Nullable String last;
  private short lastCode = Texts.ABSENT;

  /** Takes whether rows with equal text share one value. */
  public TextsBuilder(int rows, boolean shares) {
    this.codes = new short[rows];
    this.shares = shares;
  }

  public void set(int row, short code) {
    codes[row] = code;
  }

  short codeOf(@Nullable String value) {
    if (value == null) {
      return Texts.ABSENT;
    } else if (!shares) {
      return add(value);
    } else if (!value.equals(last)) {
      Short code = known.get(value);
      if (code == null) {
        code = add(value);
        known.put(value, code);
      }
      last = value;
      lastCode = code;
    }
    return lastCode;
  }

  /** Copies some rows of another column to the rows from {@code first} on. */
  void copy(Texts from, int[] rows, int first) {
    // Each holds a code plus one, so that 0 is one that has not been met.
    short[] translation =
        shares ? translations.computeIfAbsent(from, _ -> new short[from.size()]) : null;
    for (int index = 0; index < rows.length; index++) {
      int code = from.codeAt(rows[index]);
      if (code == Texts.ABSENT) {
        codes[first + index] = Texts.ABSENT;
      } else if (translation == null) {
        codes[first + index] = add(from.data(), from.start(code), from.length(code));
      } else {
        if (translation[code] == 0) {
          ByteBuffer value = ByteBuffer.wrap(from.data(), from.start(code), from.length(code));
          translation[code] =
              (short)
                  (1
                      + known.computeIfAbsent(
                          value, _ -> add(from.data(), value.position(), value.remaining())));
        }
        codes[first + index] = (short) (translation[code] - 1);
      }
    }
  }

  /** Adds a value, and gives its code. */
  public short add(byte[] utf8, int start, int bytes) {
    int needed = length + Integer.BYTES + bytes;
    if (needed > data.length) {
      data = Arrays.copyOf(data, Math.max(needed, 2 * data.length));
    }
    Texts.INT.set(data, length, bytes);
    System.arraycopy(utf8, start, data, length + Integer.BYTES, bytes);
    length = needed;
    return size++;
  }

  public Texts build() {
    boolean alike = size <= 1;
    for (int row = 0; alike && row < codes.length; row++) {
      alike = codes[row] == size - 1;
    }
    return new Texts(Arrays.copyOf(data, length), size, alike ? null : codes);
  }

  private short add(String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    return add(utf8, 0, utf8.length);
  }
}
