package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import dev.taillight.cli.output.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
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
    List<String> path = List.of();
    List<String> notes = new ArrayList<>();
    for (JsonNode job : wanted == null ? catalog.all() : List.of(catalog.find(wanted))) {
      if (wanted != null || job.path("stragglers").asInt() > 0) {
        JsonNode details = catalog.details(job);
        path = texts(details.path("criticalPath"));
        notes.addAll(details.path("recomputations").findValuesAsText("evidence"));
        if (details.path("remedies").findValuesAsText("state").contains("DONE")) {
          notes.add(
              "Remedies were carried out. See: taillight remedies " + job.path("id").asText());
        }
        details
            .path("stragglers")
            .valueStream()
            .sorted(Comparator.comparingLong(straggler -> -straggler.path("costMillis").asLong()))
            .forEach(straggler ->
                listing.add(
                    ((ObjectNode) straggler)
                        .put("job", job.path("id").asText())
                        .put("jobState", details.at("/job/state").asText())
                        .set("criticalPath", details.path("criticalPath"))));
      }
    }
    listing.end();
    notes.forEach(format::footer);
    if (wanted != null && !path.isEmpty()) {
      format.footer("Critical path: " + String.join(" > ", path));
    }
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static final class StragglerColumns implements Listing.Columns {
    private static final int FRAMES = 5;

    @Override
    public List<String> headings() {
      return List.of(
          "JOB",
          "DETECTED",
          "STAGE",
          "WORK ITEM",
          "WORKER",
          "STEP",
          "CAUSE",
          "COST",
          "KEY SHARE",
          "RUNNING");
    }

    @Override
    public List<String> cells(JsonNode straggler) {
      JsonNode share = straggler.at("/hotKey/share");
      return List.of(
          straggler.path("job").asText(),
          Times.toSeconds(straggler.path("detectedTime").asLong()),
          straggler.path("stage").asText(),
          straggler.path("workItem").asText(),
          straggler.path("worker").asText(),
          straggler.path("step").asText(),
          straggler.path("cause").asText()
              + texts(straggler.path("otherCauses")).stream()
                  .map(other -> "+" + other)
                  .collect(Collectors.joining()),
          Times.duration(straggler.path("costMillis").asLong()),
          share.isNumber() ? String.format(Locale.ROOT, "%.1f%%", share.asDouble() * 100) : "",
          running(straggler));
    }

    @Override
    public String below(JsonNode straggler) {
      List<String> lines =
          new ArrayList<>(
              List.of(straggler.path("evidence").asText(), straggler.path("advice").asText()));
      List<String> frames = straggler.path("stack").asText().lines().toList();
      frames.stream().limit(FRAMES).forEach(frame -> lines.add("  at " + frame));
      if (frames.size() > FRAMES) {
        lines.add("  ... %d more with --format json".formatted(frames.size() - FRAMES));
      }
      return String.join("\n", lines);
    }

    private static String running(JsonNode straggler) {
      if (!straggler.path("running").asBoolean()) {
        return "no";
      }
      return straggler.path("jobState").asText().equals("UNKNOWN") ? "unknown" : "yes";
    }
  }
}
