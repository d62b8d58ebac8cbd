package dev.taillight.server.job;

import com.google.common.collect.Maps;
import dev.taillight.model.log.LogLine;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A line as its entry's {@code jsonPayload}, without the cost of a hash table for each. Empty
 * fields are left out.
 */
final class LinePayload extends AbstractMap<String, Object> {
  private static final String MDC = "custom_data";
  private static final List<String> TEXTS =
      List.of("message", "exception", "logger", "thread", "step", "stage", "work", "worker", "job");

  private final LogLine line;
  private final String worker;
  private final String job;

  LinePayload(LogLine line, String worker, String job) {
    this.line = line;
    this.worker = worker;
    this.job = job;
  }

  @Override
  public @Nullable Object get(Object key) {
    if (key.equals(MDC)) {
      return line.mdc().isEmpty()
          ? null
          : Maps.transformValues(
              new TreeMap<>(line.mdc()),
              value -> DataflowEntries.clip(Objects.requireNonNullElse(value, "")));
    }
    String text = textOf(key.toString());
    return text.isEmpty() ? null : DataflowEntries.clip(text);
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public int size() {
    int size = line.mdc().isEmpty() ? 0 : 1;
    for (String key : TEXTS) {
      size += textOf(key).isEmpty() ? 0 : 1;
    }
    return size;
  }

  @Override
  public Set<Entry<String, Object>> entrySet() {
    Map<String, Object> present = new LinkedHashMap<>();
    TEXTS.forEach(key -> present.compute(key, (_, _) -> get(key)));
    present.compute(MDC, (_, _) -> get(MDC));
    return Collections.unmodifiableSet(present.entrySet());
  }

  private String textOf(String key) {
    return switch (key) {
      case "message" -> line.message();
      case "exception" -> line.exception();
      case "logger" -> line.logger();
      case "thread" -> line.thread();
      case "step" -> line.step();
      case "stage" -> line.stage();
      case "work" -> line.work();
      case "worker" -> worker;
      case "job" -> job;
      default -> "";
    };
  }
}
