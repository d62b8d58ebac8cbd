package dev.taillight.cli.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.cli.error.CommandException;
import dev.taillight.model.log.LogLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The arguments after the jar, as the pipeline is to get them. */
record PipelineArguments(List<String> given) {
  private static final Set<String> LEVEL =
      Set.of("--defaultSdkHarnessLogLevel", "--defaultWorkerLogLevel");
  private static final Set<String> OVERRIDES =
      Set.of("--sdkHarnessLogLevelOverrides", "--workerLogLevelOverrides");

  Optional<String> valueOf(String option) {
    return given.stream()
        .filter(argument -> argument.startsWith(option + "="))
        .map(argument -> argument.substring(option.length() + 1))
        .findFirst();
  }

  /** With the engine's Taillight runner unless one is named, and log levels as Beam spells them. */
  List<String> forEngine(EngineKind engine) {
    List<String> arguments =
        new ArrayList<>(given.stream().map(PipelineArguments::respell).toList());
    if (valueOf("--runner").isEmpty()) {
      arguments.add("--runner=" + engine.runner());
    }
    return arguments;
  }

  private static String respell(String argument) {
    String[] parts = argument.split("=", 2);
    try {
      if (parts.length == 2 && LEVEL.contains(parts[0])) {
        return parts[0] + "=" + LogLevel.parse(parts[1]);
      }
      return parts.length == 2 && OVERRIDES.contains(parts[0])
          ? parts[0] + "=" + respellOverrides(parts[1])
          : argument;
    } catch (IllegalArgumentException e) {
      throw new CommandException(parts[0] + ": " + e.getMessage(), e);
    }
  }

  private static String respellOverrides(String json) {
    try {
      if (new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(json)
          instanceof ObjectNode levels) {
        ObjectNode respelt = levels.objectNode();
        levels
            .properties()
            .forEach(logger ->
                respelt.put(logger.getKey(), LogLevel.parse(logger.getValue().asText()).name()));
        return respelt.toString();
      }
    } catch (JsonProcessingException e) {
      // Refused below, as JSON of another shape is.
    }
    throw new IllegalArgumentException(
        "%s is not a JSON object of logger to level. Write it like '{\"com.example\":\"DEBUG\"}', in single quotes so that the shell keeps the double ones."
            .formatted(json));
  }
}
