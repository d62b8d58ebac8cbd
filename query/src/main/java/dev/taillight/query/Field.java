package dev.taillight.query;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A place in an entry.
 *
 * @param path the JSON names from the entry down, however the query spelt them
 * @param defaulted whether it is compared as its type's default when absent; if not it is missing
 *     then, and every comparison fails
 */
public record Field(List<String> path, FieldType type, boolean defaulted) implements Operand {
  public static final Field LOG_NAME = new Field(List.of("logName"), FieldType.TEXT, true);

  public Field {
    path = List.copyOf(path);
  }

  /**
   * Reads a path as a query writes it.
   *
   * @throws QueryException if it names no field
   */
  public static Field parse(String path) {
    if (Query.parse(path + ":*").filter() instanceof Filter.Present(Field field)) {
      return field;
    }
    throw new Errors(path).notAField();
  }

  @Override
  public Field field() {
    return this;
  }

  /** Its distinct values as text. A field that is missing, null or a structure has none. */
  public Set<String> textsIn(LogEntry entry) {
    Set<String> texts = new HashSet<>();
    anyValue(
        entry,
        value -> {
          Optional.ofNullable(Cast.textOf(value, ZoneOffset.UTC)).ifPresent(texts::add);
          return false;
        });
    return texts;
  }

  boolean isPresent(LogEntry entry) {
    Object root = root(entry);
    return root != null && reach(root, 1, _ -> true);
  }

  @Override
  public boolean anyValue(LogEntry entry, Predicate<@Nullable Object> test) {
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
