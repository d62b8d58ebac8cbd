package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "stragglers", description = "Show work items far behind their peers, and why.")
public final class StragglersCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "JOB",
      description = "A job's id, or a name for its newest job. Default: all jobs.")
  @Nullable String argument;

  @Option(names = "--job", paramLabel = "JOB", description = "The same as JOB.")
  @Nullable String option;

  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    if (argument != null && option != null) {
      throw new CommandException("The job is given twice. Give JOB or --job.");
    }
    String wanted = argument != null ? argument : option;
    JobCatalog catalog = new JobCatalog(server.client());
    Listing listing = format.listing(new StragglerColumns(), "No stragglers.");
    for (JsonNode job : wanted == null ? catalog.all() : List.of(catalog.find(wanted))) {
      if (job.path("stragglers").asInt() > 0) {
        JsonNode details = catalog.details(job);
        for (JsonNode straggler : details.path("stragglers")) {
          listing.add(
              ((ObjectNode) straggler)
                  .put("job", job.path("id").asText())
                  .put("jobState", details.at("/job/state").asText()));
        }
      }
    }
    listing.end();
  }

  private static final class StragglerColumns implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("JOB", "WORK ITEM", "CAUSE", "STEP", "WORKER", "KEY SHARE", "RUNNING");
    }

    @Override
    public List<String> cells(JsonNode straggler) {
      JsonNode share = straggler.at("/hotKey/share");
      return List.of(
          straggler.path("job").asText(),
          straggler.path("workItem").asText(),
          straggler.path("cause").asText(),
          straggler.path("step").asText(),
          straggler.path("worker").asText(),
          share.isNumber() ? String.format(Locale.ROOT, "%.1f%%", share.asDouble() * 100) : "",
          running(straggler));
    }

    @Override
    public String below(JsonNode straggler) {
      return straggler.path("evidence").asText() + "\n" + straggler.path("advice").asText();
    }

    private static String running(JsonNode straggler) {
      if (!straggler.path("running").asBoolean()) {
        return "no";
      }
      return straggler.path("jobState").asText().equals("UNKNOWN") ? "unknown" : "yes";
    }
  }
}
