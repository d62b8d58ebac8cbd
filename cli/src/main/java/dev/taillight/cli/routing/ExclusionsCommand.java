package dev.taillight.cli.routing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "exclusions",
    description = "List what is kept out of the bucket _Default, with counts, or change that.")
public final class ExclusionsCommand implements Runnable {
  private static final String FILTER = "A query for the entries to keep out.";

  @Mixin ProjectOption project;
  @Mixin FormatOption format;

  @Override
  public void run() {
    Listing listing = format.listing(new ExclusionColumns(), "No exclusions.");
    exclusions().forEach(listing::add);
    listing.end();
  }

  @Command(
      name = "create",
      description = "Keep entries out from now on. Other sinks still get them.")
  void create(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "QUERY", description = FILTER) String filter,
      @Mixin SwitchOption options) {
    project
        .api()
        .post(
            project.path("exclusions"),
            options.changes().with("name", name).with("filter", filter).body());
    tell("Created", name);
  }

  @Command(name = "update", description = "Change an exclusion.")
  void update(
      @Parameters(paramLabel = "NAME") String name,
      @Option(names = "--filter", paramLabel = "QUERY", description = FILTER)
          @Nullable String filter,
      @Mixin SwitchOption options) {
    options
        .changes()
        .with("filter", filter)
        .applyTo(project.api(), project.path("exclusions", name));
    tell("Updated", name);
  }

  @Command(name = "delete", description = "Delete an exclusion.")
  void delete(@Parameters(paramLabel = "NAME") String name) {
    project.api().delete(project.path("exclusions", name));
    format.note("Deleted the exclusion " + name + ".");
  }

  private void tell(String verb, String name) {
    format.note(verb + " the exclusion " + name + ".");
    exclusions()
        .filter(exclusion -> exclusion.path("name").asText().equals(name))
        .map(exclusion -> exclusion.path("warning").asText())
        .filter(warning -> !warning.isEmpty())
        .forEach(warning -> format.note("Warning: " + warning));
  }

  private Stream<JsonNode> exclusions() {
    return project
        .routing()
        .path("sinks")
        .valueStream()
        .filter(sink -> sink.path("name").asText().equals("_Default"))
        .flatMap(sink -> sink.path("exclusions").valueStream());
  }

  private static final class ExclusionColumns implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("NAME", "STATE", "EXCLUDED", "FILTER");
    }

    @Override
    public List<String> cells(JsonNode exclusion) {
      return List.of(
          exclusion.path("name").asText(),
          exclusion.path("disabled").asBoolean() ? "DISABLED" : "OK",
          exclusion.path("excluded").asText(),
          exclusion.path("filter").asText());
    }

    @Override
    public String below(JsonNode exclusion) {
      return exclusion.path("warning").asText();
    }
  }
}
