package dev.taillight.worker.capture;

import org.jspecify.annotations.Nullable;

/** Tells other jobs' hooks, whose classes come from other class loaders, from the user's own. */
final class Copies {
  private Copies() {}

  /** Whether this is an instance of {@code type}, or of another job's copy of it. */
  static boolean isOf(Class<?> type, @Nullable Object candidate) {
    return candidate != null && candidate.getClass().getName().equals(type.getName());
  }
}
