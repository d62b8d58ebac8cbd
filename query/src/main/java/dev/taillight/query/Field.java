package dev.taillight.query;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A place in an entry.
 *
 * @param path the JSON names from the entry down, however the query spelt them
 * @param defaulted whether it is compared as its type's default when absent; if not it is missing
 *     then, and every comparison fails
 */
public record Field(List<String> path, FieldType type, boolean defaulted) {
  public Field {
    path = List.copyOf(path);
  }

  boolean isPresent(LogEntry entry) {
    Object root = root(entry);
    return root != null && reach(root, 1, value -> true);
  }

  /** Whether the field's value passes, or any element of it if it is an array. */
  boolean anyValue(LogEntry entry, Predicate<@Nullable Object> test) {
    Object root = root(entry);
    if (root != null && reach(root, 1, value -> anyElement(value, test))) {
      return true;
    }
    return defaulted && !isPresent(entry) && test.test(type.read(type.defaultValue()));
  }

  /** The top field, or null if it is absent. As in proto3, a plain field's default is absence. */
  private @Nullable Object root(LogEntry entry) {
    return switch (path.get(0)) {
      case "logName" -> entry.logName().isEmpty() ? null : entry.logName();
      case "resource" -> entry.resource();
      case "severity" -> entry.severity() == Severity.DEFAULT ? null : entry.severity();
      case "timestamp" -> entry.timestamp();
      case "receiveTimestamp" -> entry.receiveTimestamp();
      case "insertId" -> entry.insertId().isEmpty() ? null : entry.insertId();
      case "labels" -> entry.labels().isEmpty() ? null : entry.labels();
      case "textPayload" -> entry.textPayload();
      case "jsonPayload" -> entry.jsonPayload();
      default -> entry.otherFields().get(path.get(0));
    };
  }

  /** Follows the path on from {@code depth}, into each element of any array on the way. */
  private boolean reach(@Nullable Object value, int depth, Predicate<@Nullable Object> test) {
    if (depth == path.size()) {
      return test.test(value);
    }
    String key = path.get(depth);
    if (value instanceof Resource resource) {
      return key.equals("type")
          ? !resource.type().isEmpty() && test.test(resource.type())
          : !resource.labels().isEmpty() && reach(resource.labels(), depth + 1, test);
    }
    if (value instanceof Map<?, ?> map) {
      Object child = map.get(key);
      if (child != null || map.containsKey(key)) {
        return reach(child, depth + 1, test);
      }
      return path.get(0).equals("protoPayload")
          && map.entrySet().stream()
              .filter(member -> Schema.sameName(key, member.getKey().toString()))
              .anyMatch(member -> reach(member.getValue(), depth + 1, test));
    }
    return value instanceof List<?> list && list.stream().anyMatch(e -> reach(e, depth, test));
  }

  private boolean anyElement(@Nullable Object value, Predicate<@Nullable Object> test) {
    return value instanceof List<?> list
        ? list.stream().anyMatch(element -> anyElement(element, test))
        : test.test(type.read(value));
  }
}
