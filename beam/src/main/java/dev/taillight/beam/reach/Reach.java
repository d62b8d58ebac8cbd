package dev.taillight.beam.reach;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A private member of Beam's or an engine's. Every use throws unchecked if it is not as expected.
 */
public final class Reach {
  private final Field field;

  private Reach(Field field) {
    this.field = field;
  }

  public static Reach field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return new Reach(field);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(owner.getName() + " has no field " + name, e);
    }
  }

  /** A field of this object's class or of one above it. */
  public static Reach inherited(Object owner, String name) {
    Class<?> type = owner.getClass();
    while (type.getSuperclass() != null
        && Stream.of(type.getDeclaredFields()).noneMatch(field -> field.getName().equals(name))) {
      type = type.getSuperclass();
    }
    return field(type.getSuperclass() == null ? owner.getClass() : type, name);
  }

  /** Reads an instance field that is never null. */
  public static Object read(Object owner, String name) {
    return requireNonNull(inherited(owner, name).get(owner), name);
  }

  /** A method, hidden or not, that its name and its number of parameters tell from all others. */
  public static Method method(Class<?> owner, String name, int parameters) {
    return Stream.concat(Stream.of(owner.getDeclaredMethods()), Stream.of(owner.getMethods()))
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(owner.getName() + " has no method " + name));
  }

  /** Calls a method, hidden or not, and passes on what it throws. */
  public static @Nullable Object call(Method method, Object target, @Nullable Object... arguments) {
    try {
      method.setAccessible(true);
      return method.invoke(target, arguments);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    }
  }

  public Class<?> type() {
    return field.getType();
  }

  public @Nullable Object get(@Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public void set(@Nullable Object owner, Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
