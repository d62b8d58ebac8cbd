package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.FormatOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "levels",
    description = "Show a job's log levels, or change those of a running job.")
public final class LevelsCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "JOB",
      description = "A job's id, or a name for its newest job.")
  String job;

  @Parameters(
      index = "1..*",
      paramLabel = "LOGGER=LEVEL",
      description = "Sets the level of a package or class. LOGGER= removes that override.")
  List<String> overrides = new ArrayList<>();

  @Option(
      names = "--default",
      paramLabel = "LEVEL",
      description = "The level of all other loggers: OFF, ERROR, WARN, INFO, DEBUG or TRACE.")
  @Nullable String defaultLevel;

  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    ObjectNode change = change();
    ApiClient api = server.client();
    JobCatalog catalog = new JobCatalog(api);
    JsonNode found = catalog.find(job);
    JsonNode levels =
        change.isEmpty()
            ? catalog.details(found).path("levels")
            : api.put(JobCatalog.path(found) + "/logLevels", change);

    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("(default)", levels.path("defaultLevel").asText()));
    levels
        .path("overrides")
        .properties()
        .forEach(override -> rows.add(List.of(override.getKey(), override.getValue().asText())));
    format.print(levels, List.of("LOGGER", "LEVEL"), rows);
  }

  private ObjectNode change() {
    ObjectNode change = JsonNodeFactory.instance.objectNode();
    if (defaultLevel != null) {
      change.put("defaultLevel", defaultLevel);
    }
    for (String override : overrides) {
      String[] parts = override.split("=", 2);
      if (parts.length < 2) {
        throw new CommandException(
            "'%s' is not LOGGER=LEVEL. Write it like com.example=DEBUG, or use --default."
                .formatted(override));
      }
      change.withObjectProperty("overrides").put(parts[0], parts[1].isEmpty() ? null : parts[1]);
    }
    return change;
  }
}
