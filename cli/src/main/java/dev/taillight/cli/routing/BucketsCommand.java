package dev.taillight.cli.routing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(name = "buckets", description = "List the buckets and their retention, or change them.")
public final class BucketsCommand implements Runnable {
  private static final String DAYS = "How long entries are kept, from 1 to 3650.";

  @Mixin ProjectOption project;
  @Mixin FormatOption format;

  @Option(
      names = "--location",
      paramLabel = "L",
      scope = ScopeType.INHERIT,
      description = "The location in a bucket's name. Default: global.")
  String location = "global";

  @Override
  public void run() {
    JsonNode routing = project.routing();
    Listing listing = format.listing(new BucketColumns(), "");
    routing.path("buckets").forEach(listing::add);
    listing.end();
    routing
        .path("damagedFiles")
        .forEach(file -> format.note("Set aside as damaged: " + file.asText()));
  }

  @Command(name = "create", description = "Make a bucket, for a sink to send entries to.")
  void create(
      @Parameters(paramLabel = "NAME") String name,
      @Option(names = "--retention-days", paramLabel = "N", description = DAYS + " Default: 30.")
          @Nullable Integer days,
      @Option(names = "--description", paramLabel = "TEXT", description = "What it is for.")
          @Nullable String description) {
    JsonNode bucket =
        project
            .api()
            .post(
                project.path("locations", location, "buckets")
                    + "?bucketId="
                    + ApiClient.partOf(name),
                changes(days, description).body());
    format.note(
        "Created the bucket %s. A sink sends to it as logging.googleapis.com/%s"
            .formatted(name, bucket.path("name").asText()));
  }

  @Command(
      name = "update",
      description = "Change a bucket. A shorter retention deletes the entries that are past it.")
  void update(
      @Parameters(paramLabel = "NAME") String name,
      @Option(names = "--retention-days", paramLabel = "N", description = DAYS)
          @Nullable Integer days,
      @Option(names = "--description", paramLabel = "TEXT", description = "What it is for.")
          @Nullable String description) {
    changes(days, description).applyTo(project.api(), pathOf(name));
    format.note("Updated the bucket " + name + ".");
  }

  @Command(
      name = "delete",
      description = "Delete a bucket and its entries. It can be undeleted for 7 days.")
  void delete(@Parameters(paramLabel = "NAME") String name) {
    project.api().delete(pathOf(name));
    format.note("Deleted the bucket " + name + ".");
  }

  @Command(name = "undelete", description = "Bring a deleted bucket back.")
  void undelete(@Parameters(paramLabel = "NAME") String name) {
    project.api().post(pathOf(name) + ":undelete", Map.of());
    format.note("Undeleted the bucket " + name + ".");
  }

  private String pathOf(String bucket) {
    return project.path("locations", location, "buckets", bucket);
  }

  private static Changes changes(@Nullable Integer days, @Nullable String description) {
    return new Changes().with("retentionDays", days).with("description", description);
  }

  private static final class BucketColumns implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("NAME", "LOCATION", "STATE", "RETENTION DAYS", "CAME TOO OLD", "DESCRIPTION");
    }

    @Override
    public List<String> cells(JsonNode bucket) {
      return Stream.of("name", "location", "state", "retentionDays", "tooOld", "description")
          .map(field -> bucket.path(field).asText())
          .toList();
    }
  }
}
