package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import dev.taillight.cli.output.Times;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "remedies",
    description = "Show what was done about a job's slow workers and work items.")
public final class RemediesCommand implements Runnable {
  @Parameters(paramLabel = "JOB", description = "A job's id, or a name for its newest job.")
  String job = "";

  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    JobCatalog catalog = new JobCatalog(server.client());
    JsonNode details = catalog.details(catalog.find(job));
    List<JsonNode> backups = details.path("backups").valueStream().toList();
    Listing listing = format.listing(new RemedyColumns(), "No remedies for workers or work items.");
    for (JsonNode remedy : details.path("remedies")) {
      backups.stream()
          .filter(backup ->
              remedy.path("action").asText().equals("BACKUP")
                  && backup.path("original").equals(remedy.path("workItem")))
          .forEach(backup -> ((ObjectNode) remedy).set("backup", backup));
      listing.add(remedy);
    }
    listing.end();
  }

  private static final class RemedyColumns implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("DECIDED", "ACTION", "WORKER", "WORK ITEM", "STATE");
    }

    @Override
    public List<String> cells(JsonNode remedy) {
      return List.of(
          Times.toSeconds(remedy.path("time").asLong()),
          remedy.path("action").asText(),
          remedy.path("worker").asText(),
          remedy.path("workItem").asText(),
          remedy.path("state").asText());
    }

    @Override
    public String below(JsonNode remedy) {
      JsonNode backup = remedy.path("backup");
      String race =
          backup.isMissingNode()
              ? ""
              : " Backup %s on %s: %s after %s."
                  .formatted(
                      backup.path("workItem").asText(),
                      backup.path("worker").asText(),
                      backup.path("outcome").asText(),
                      Times.duration(backup.path("millis").asLong()));
      return (remedy.path("reason").asText() + " " + remedy.path("outcome").asText()).strip()
          + race;
    }
  }
}
