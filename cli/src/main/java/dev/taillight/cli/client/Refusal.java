package dev.taillight.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.error.CommandException;
import java.util.Optional;

/** An error that the server answered with. */
public final class Refusal extends CommandException {
  private static final long serialVersionUID = 1;

  private final transient JsonNode error;

  Refusal(JsonNode error) {
    super(error.path("message").asText());
    this.error = error;
  }

  /** The error's status, such as {@code NOT_FOUND}. */
  public String status() {
    return error.path("status").asText();
  }

  /** For a bad query, its {@code start}, {@code end}, {@code problem} and {@code remedy}. */
  public Optional<JsonNode> queryProblem() {
    return Optional.of(error.at("/details/0/metadata")).filter(metadata -> metadata.has("start"));
  }
}
