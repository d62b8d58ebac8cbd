package dev.taillight.worker.capture;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Wraps something of the JVM's own, such as {@code System.out}, for a while. On a session cluster
 * each job has its own copy of these classes, and jobs end in any order, so a layer knows the
 * others only by the JDK's interfaces: {@code get} is what it wraps, and {@code getAsBoolean}
 * whether it has ended.
 */
interface Layer<T> extends Supplier<T>, BooleanSupplier {

  /**
   * What remains of {@code top} without the ended layers on it, which would pin their jobs'
   * classes.
   */
  @SuppressWarnings("unchecked") // A layer of this class wraps a T.
  default @Nullable T withoutEnded(@Nullable T top) {
    T current = top;
    while (current != null && isLayer(current) && ((BooleanSupplier) current).getAsBoolean()) {
      current = ((Supplier<T>) current).get();
    }
    return current;
  }

  /** Whether this layer is {@code top} or lies below it. */
  @SuppressWarnings("unchecked") // A layer of this class wraps a T.
  default boolean isWithin(@Nullable T top) {
    T current = top;
    while (current != null && current != this && isLayer(current)) {
      current = ((Supplier<T>) current).get();
    }
    return current == this;
  }

  private boolean isLayer(Object candidate) {
    return candidate.getClass().getName().equals(getClass().getName());
  }
}
