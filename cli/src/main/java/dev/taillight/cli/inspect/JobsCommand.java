package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import dev.taillight.cli.output.Times;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "jobs", description = "List the jobs, newest first.")
public final class JobsCommand implements Runnable {
  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    Listing listing =
        format.listing(new JobColumns(), "There are no jobs yet. Try 'taillight demo'.");
    new JobCatalog(server.client()).all().forEach(listing::add);
    listing.end();
  }

  private static final class JobColumns implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("ID", "NAME", "ENGINE", "STATE", "CREATED", "TOOK", "STRAGGLERS");
    }

    @Override
    public List<String> cells(JsonNode job) {
      long created = job.path("createTime").asLong();
      long ended = job.path("endTime").asLong();
      return List.of(
          job.path("id").asText(),
          job.path("name").asText(),
          job.path("engine").asText(),
          job.path("state").asText(),
          Times.toSeconds(created),
          ended == 0 ? "" : Times.duration(ended - created),
          job.path("stragglers").asText());
    }
  }
}
