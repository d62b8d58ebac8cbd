package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes a stack of one kind of {@link Layer}. Jobs end in any order, and each takes its
 * own layer out, which would otherwise pin its classes. A change needs the monitor of whatever
 * holds the stack, the one lock that all jobs share.
 */
final class Layers<T, L extends Layer<T>> {
  private final Class<L> own;

  Layers(Class<L> own) {
    this.own = own;
  }

  /** Whether this is a layer of any job's. */
  boolean isLayer(@Nullable T candidate) {
    return Copies.isOf(own, candidate);
  }

  /** The layer that these very classes put in. */
  @Nullable L ownIn(@Nullable T top) {
    for (T current = top; isLayer(current); current = below(current).get()) {
      if (own.isInstance(current)) {
        return own.cast(current);
      }
    }
    return null;
  }

  /** What lies under all layers. */
  @Nullable T original(@Nullable T top) {
    T current = top;
    while (isLayer(current)) {
      current = below(current).get();
    }
    return current;
  }

  /** Takes the own layer out, and returns the new top. */
  @Nullable T withoutOwn(@Nullable T top) {
    if (!isLayer(top)) {
      return top;
    }
    T rest = withoutOwn(below(top).get());
    if (own.isInstance(top)) {
      return rest;
    }
    below(top).set(rest);
    return top;
  }

  @SuppressWarnings("unchecked") // A layer of this name wraps a T.
  private AtomicReference<@Nullable T> below(@Nullable T layer) {
    return ((Supplier<AtomicReference<@Nullable T>>) requireNonNull(layer)).get();
  }
}
