package dev.taillight.e2e.support;

import com.fasterxml.jackson.databind.JsonNode;

/** A log entry as the API gives it. An absent field reads as empty. */
public record Entry(JsonNode json) {
  public String message() {
    return json.has("textPayload") ? json.path("textPayload").asText() : field("message");
  }

  public String step() {
    return json.at("/resource/labels/step_id").asText();
  }

  public String severity() {
    return json.path("severity").asText();
  }

  /** A key of {@code jsonPayload}. */
  public String field(String key) {
    return json.path("jsonPayload").path(key).asText();
  }

  public String logType() {
    return json.path("labels").path("dataflow.googleapis.com/log_type").asText();
  }
}
