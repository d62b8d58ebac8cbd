package dev.taillight.worker.meter;

import dev.taillight.model.job.KeyCounts;
import dev.taillight.worker.delivery.Texts;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;
import org.jspecify.annotations.Nullable;

/** The keys with the most weight, in bounded memory. */
final class KeySketch {
  /** The sketch's counts fall short by at most 3.5 / SLOTS of the total weight. */
  private static final int SLOTS = 512;

  private static final int LONGEST_KEPT_KEY = 128;
  private static final int LONGEST_VALUE = 1000;
  private static final int HASH_BYTES = 8;

  private final ItemsSketch<Key> sketch = new ItemsSketch<>(SLOTS);

  /** A key by its bytes. The salt and value only ride along. */
  private static final class Key {
    private final byte[] bytes;
    private final byte[] salt;
    private final String value;

    Key(byte[] bytes, byte[] salt, String value) {
      this.bytes = bytes;
      this.salt = salt;
      this.value = value;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }
  }

  <K> void add(KeyProbe<K> probe, K key, long weight) {
    try {
      byte[] bytes = probe.encode(key);
      Key kept =
          new Key(
              bytes.length > LONGEST_KEPT_KEY ? sha256().digest(bytes) : bytes,
              probe.salt(),
              probe.showsValues() ? textOf(key) : "");
      synchronized (sketch) {
        sketch.update(kept, weight);
      }
    } catch (IOException | RuntimeException e) {
      // A key that cannot be encoded fails the job in the runner's own call, with the right error.
    }
  }

  /** The heaviest keys first, each with a weight that it has at least. */
  List<KeyCounts.Key> heaviest(int most) {
    ItemsSketch.Row<Key>[] rows;
    synchronized (sketch) {
      rows = sketch.getFrequentItems(ErrorType.NO_FALSE_POSITIVES);
    }
    return Arrays.stream(rows)
        .limit(most)
        .map(
            row ->
                new KeyCounts.Key(hashOf(row.getItem()), row.getLowerBound(), row.getItem().value))
        .toList();
  }

  private static String hashOf(Key key) {
    MessageDigest digest = sha256();
    digest.update(key.salt);
    return HexFormat.of().formatHex(digest.digest(key.bytes), 0, HASH_BYTES);
  }

  private static String textOf(@Nullable Object key) {
    String text =
        key instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : String.valueOf(key);
    return text.isEmpty() ? "(empty)" : Texts.cut(text, LONGEST_VALUE);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256.", e);
    }
  }
}
