package dev.taillight.model.entry;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** What an entry is about: Cloud Logging's {@code MonitoredResource}. */
public record Resource(String type, Map<String, String> labels) {
  public Resource {
    requireNonNull(type, "type");
    labels = Map.copyOf(labels);
  }
}
