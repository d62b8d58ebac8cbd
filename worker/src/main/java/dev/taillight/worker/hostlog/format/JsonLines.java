package dev.taillight.worker.hostlog.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.model.log.Severity;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The JSON lines of kubelet, and of dockerd and containerd. */
final class JsonLines {
  // Strict, since a repeated key or text after the object would otherwise be lost.
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private JsonLines() {}

  static @Nullable Line read(Line line, Times times) {
    ObjectNode json = line.text().startsWith("{") ? objectOf(line.text()) : null;
    if (json == null || !json.path("msg").isTextual()) {
      return null;
    }
    boolean kubernetes = json.path("ts").isNumber();
    Instant time =
        kubernetes
            ? Times.sinceEpoch(json.remove("ts").asDouble())
            : json.has("time") ? times.dated(json.remove("time").asText()) : null;
    if (time == null) {
      return null;
    }
    Severity severity = Logfmt.severityOf(json.path("level").asText());
    if (severity != null) {
      json.remove("level");
    } else if (kubernetes && !json.has("level")) {
      // Kubernetes gives every line a verbosity, except an error.
      severity = json.has("v") ? Severity.INFO : Severity.ERROR;
    } else {
      severity = line.severity();
    }
    String source = json.path("caller").isTextual() ? json.remove("caller").asText() : "";
    String message = json.remove("msg").asText();
    return line.after(time, severity, message + pairsOf(json)).with("source", source);
  }

  static @Nullable ObjectNode objectOf(String text) {
    try {
      return MAPPER.readTree(text) instanceof ObjectNode object ? object : null;
    } catch (IOException | NumberFormatException e) {
      return null;
    }
  }

  /** Each member as {@code key=value} after a space, as these programs' text formats have it. */
  static String pairsOf(ObjectNode json) {
    StringBuilder pairs = new StringBuilder();
    json.fieldNames()
        .forEachRemaining(key -> pairs.append(' ').append(key).append('=').append(json.get(key)));
    return pairs.toString();
  }
}
