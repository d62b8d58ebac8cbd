package dev.taillight.store.segment;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.ToIntFunction;

/** The parts of segments that were read and unpacked of late, up to a size. */
public final class PartCache {
  private final Cache<Key, Weighed> parts;

  private record Key(Object owner, int part) {}

  private record Weighed(Object value, int bytes) {}

  interface Loader<T> {
    T load() throws IOException;
  }

  public PartCache(long bytes) {
    parts =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(bytes)
            .weigher((Key _, Weighed part) -> 100 + part.bytes())
            .build();
  }

  /** Two threads may load the same part, which costs less than to have one wait. */
  @SuppressWarnings("unchecked") // A part is always loaded as the same type.
  <T> T get(Object owner, int part, Loader<T> loader, ToIntFunction<T> bytes) {
    Key key = new Key(owner, part);
    Weighed known = parts.getIfPresent(key);
    if (known != null) {
      return (T) known.value();
    }
    try {
      T value = loader.load();
      parts.put(key, new Weighed(value, bytes.applyAsInt(value)));
      return value;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
