package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import dev.taillight.model.log.Severity;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Print log entries, oldest first.")
public final class LogsCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "QUERY",
      description =
          "A query in the Logging query language. Put -- before one that starts with a minus.")
  String query = "";

  @Option(
      names = "--job",
      paramLabel = "J",
      description = "Only this job: its id, or a name for its newest job.")
  @Nullable String job;

  @Option(
      names = "--step",
      paramLabel = "S",
      description = "Only this step and its parts: its id, or a name that no other step has.")
  @Nullable String step;

  @Option(
      names = "--severity",
      paramLabel = "S",
      description = "Only this severity and above, such as WARNING.")
  @Nullable String severity;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Stop after N entries. Default: print all.")
  long limit = Long.MAX_VALUE;

  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    if (limit < 1) {
      throw new CommandException(
          "--limit must be 1 or more, not %d. Leave it out to print all.".formatted(limit));
    }
    LogSearch search = search(server.client());
    Listing listing = format.listing(new EntryColumns(job == null), "No entries match.");
    long left = limit;
    String token = "";
    do {
      JsonNode page = search.page((int) Math.min(left, LogSearch.PAGE_SIZE), token);
      page.path("entries").forEach(listing::add);
      listing.flush();
      left -= page.path("entries").size();
      token = page.path("nextPageToken").asText();
    } while (left > 0 && !token.isEmpty());
    listing.end();
    if (!token.isEmpty()) {
      format.note("Stopped at --limit %d. More entries match.".formatted(limit));
    }
  }

  private LogSearch search(ApiClient api) {
    LogSearch search = new LogSearch(api, query);
    if (severity != null) {
      search.onlyAtLeast(severity(severity));
    }
    JobCatalog catalog = new JobCatalog(api);
    JsonNode found = job == null ? null : catalog.find(job);
    if (found != null) {
      search.onlyJob(found.path("id").asText());
    }
    if (step != null) {
      List<JsonNode> jobs = found == null ? catalog.all() : List.of(found);
      String id = catalog.stepId(jobs, step);
      search.onlyStep(id, catalog.isComposite(jobs, id));
    }
    return search;
  }

  private static Severity severity(String text) {
    String name = text.toUpperCase(Locale.ROOT);
    try {
      return name.equals("WARN") ? Severity.WARNING : Severity.valueOf(name);
    } catch (IllegalArgumentException e) {
      throw new CommandException(
          "'%s' is not a severity. Use one of %s.".formatted(text, List.of(Severity.values())), e);
    }
  }
}
