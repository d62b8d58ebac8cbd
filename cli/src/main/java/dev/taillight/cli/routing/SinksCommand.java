package dev.taillight.cli.routing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sinks",
    description = "List the sinks, with each one's backlog and error, or change them.")
public final class SinksCommand implements Runnable {
  private static final String DESTINATION =
      "folder/NAME, storage.googleapis.com/BUCKET, bigquery.googleapis.com/projects/P/datasets/D,"
          + " pubsub.googleapis.com/projects/P/topics/T, or a bucket as"
          + " logging.googleapis.com/projects/P/locations/global/buckets/B.";
  private static final String FILTER = "A query for the entries that it takes.";

  @Mixin ProjectOption project;
  @Mixin FormatOption format;

  @Override
  public void run() {
    Listing listing = format.listing(new SinkColumns(), "");
    project.routing().path("sinks").forEach(listing::add);
    listing.end();
  }

  @Command(name = "create", description = "Make a sink. It takes entries from now on.")
  void create(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "DESTINATION", description = DESTINATION) String destination,
      @Option(names = "--filter", paramLabel = "QUERY", description = FILTER + " Default: all.")
          @Nullable String filter,
      @Option(
              names = "--partitioned",
              description =
                  "In BigQuery, use one partitioned table for a log, not one for each day.")
          boolean partitioned,
      @Mixin SwitchOption options) {
    Changes sink =
        options
            .changes()
            .with("name", name)
            .with("destination", destination)
            .with("filter", filter)
            .with("bigqueryOptions", partitioned ? Map.of("usePartitionedTables", true) : null);
    project.api().post(project.path("sinks"), sink.body());
    format.note("Created the sink " + name + ".");
  }

  @Command(name = "update", description = "Change a sink.")
  void update(
      @Parameters(paramLabel = "NAME") String name,
      @Option(names = "--destination", paramLabel = "D", description = DESTINATION)
          @Nullable String destination,
      @Option(names = "--filter", paramLabel = "QUERY", description = FILTER)
          @Nullable String filter,
      @Mixin SwitchOption options) {
    options
        .changes()
        .with("destination", destination)
        .with("filter", filter)
        .applyTo(project.api(), project.path("sinks", name));
    format.note("Updated the sink " + name + ".");
  }

  @Command(
      name = "delete",
      description = "Delete a sink. What it has not exported yet, it never will.")
  void delete(@Parameters(paramLabel = "NAME") String name) {
    project.api().delete(project.path("sinks", name));
    format.note("Deleted the sink " + name + ".");
  }

  private static final class SinkColumns implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("NAME", "STATE", "BACKLOG", "DESTINATION");
    }

    @Override
    public List<String> cells(JsonNode sink) {
      String state =
          !sink.path("error").asText().isEmpty()
              ? "FAILING"
              : sink.path("disabled").asBoolean() ? "DISABLED" : "OK";
      return List.of(
          sink.path("name").asText(),
          state,
          sink.path("backlog").asText(),
          sink.path("destination").asText());
    }

    @Override
    public String below(JsonNode sink) {
      return Stream.of("filter", "error")
          .filter(field -> !sink.path(field).asText().isEmpty())
          .map(field -> field + ": " + sink.path(field).asText())
          .collect(Collectors.joining("\n"));
    }
  }
}
