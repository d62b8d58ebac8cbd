package dev.taillight.server.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Cuts a list into the parts that one call may carry. */
public final class Batches {
  private Batches() {}

  /** An item that is larger than a part may be is a part by itself. */
  public static <T> List<List<T>> of(
      List<T> items, int mostItems, ToIntFunction<T> bytesOf, int mostBytes) {
    List<List<T>> parts = new ArrayList<>();
    long bytes = 0;
    for (T item : items) {
      int own = bytesOf.applyAsInt(item);
      if (parts.isEmpty() || parts.getLast().size() == mostItems || bytes + own > mostBytes) {
        parts.add(new ArrayList<>());
        bytes = 0;
      }
      parts.getLast().add(item);
      bytes += own;
    }
    return parts;
  }
}
