package dev.taillight.flink.task;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.reach.Reach;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reach into the JDK: the runnable that a thread was given. It reads through {@code Unsafe},
 * which Flink itself needs, because a cluster's flags may not open {@code java.lang}.
 */
final class ThreadTargets {
  private static final Object UNSAFE;
  private static final Method READ;
  private static final List<Object> OFFSETS = new ArrayList<>();

  static {
    try {
      Class<?> unsafe = Class.forName("sun.misc.Unsafe");
      UNSAFE = requireNonNull(Reach.field(unsafe, "theUnsafe").get(null));
      READ = unsafe.getMethod("getObject", Object.class, long.class);
      Class<?> owner = Thread.class;
      // Virtual threads moved it into a holder.
      for (String name :
          Runtime.version().feature() < 19 ? List.of("target") : List.of("holder", "task")) {
        Field field = owner.getDeclaredField(name);
        OFFSETS.add(unsafe.getMethod("objectFieldOffset", Field.class).invoke(UNSAFE, field));
        owner = field.getType();
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A thread's target cannot be read", e);
    }
  }

  private ThreadTargets() {}

  static @Nullable Object of(Thread thread) {
    Object value = thread;
    for (Object offset : OFFSETS) {
      value = value == null ? null : Reach.call(READ, UNSAFE, value, offset);
    }
    return value;
  }
}
