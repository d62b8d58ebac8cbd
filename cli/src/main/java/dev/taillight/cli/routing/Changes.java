package dev.taillight.cli.routing;

import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.error.CommandException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that a command's options set, as a body and as an update's mask. */
final class Changes {
  private final Map<String, Object> fields = new LinkedHashMap<>();

  /** A null value is an option that was left out. */
  Changes with(String field, @Nullable Object value) {
    if (value != null) {
      fields.put(field, value);
    }
    return this;
  }

  Map<String, Object> body() {
    return fields;
  }

  void applyTo(ApiClient api, String path) {
    if (fields.isEmpty()) {
      throw new CommandException("Nothing is to change. Add an option; --help lists them.");
    }
    api.patch(path + "?updateMask=" + String.join(",", fields.keySet()), fields);
  }
}
