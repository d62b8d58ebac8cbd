package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line of a host's file, less the headers that have been read off it.
 *
 * @param program who wrote it, or empty
 * @param fields what else its headers said, such as {@code host}, {@code pid} and {@code stream}
 * @param partial whether a container's runtime split the line here
 */
record Line(
    Instant time,
    Severity severity,
    String program,
    Map<String, String> fields,
    String text,
    boolean partial) {

  /** A line of which nothing is known but when it was read. */
  static Line unread(String text, Instant now) {
    return new Line(now, Severity.DEFAULT, "", Map.of(), text, false);
  }

  /** The text that follows a header, with that header's time and severity. */
  Line after(Instant time, Severity severity, String text) {
    return new Line(time, severity, program, fields, text, false);
  }

  Line by(String program) {
    return new Line(time, severity, program, fields, text, partial);
  }

  Line withText(String text, boolean partial) {
    return new Line(time, severity, program, fields, text, partial);
  }

  /** Adds a field, unless it is absent or an outer header gave it. */
  Line with(String name, @Nullable String value) {
    if (value == null || value.isEmpty() || fields.containsKey(name)) {
      return this;
    }
    Map<String, String> all = new LinkedHashMap<>(fields);
    all.put(name, value);
    return new Line(time, severity, program, all, text, partial);
  }

  /** Tells apart the writers whose lines alternate in one file. */
  List<String> writer() {
    return List.of(
        program,
        fields.getOrDefault("host", ""),
        fields.getOrDefault("pid", ""),
        fields.getOrDefault("stream", ""));
  }
}
