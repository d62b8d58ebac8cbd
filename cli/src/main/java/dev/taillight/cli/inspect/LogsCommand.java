package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.Refusal;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import dev.taillight.model.log.Severity;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Print log entries, oldest first.")
public final class LogsCommand implements Runnable {
  private static final String NONE = "No entries match.";
  private static final long FOLLOW_PAUSE_MILLIS = 200;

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

  @Option(
      names = "--since",
      paramLabel = "T",
      description =
          "Only entries of the last 15m, 2h or 7d, or from a time like 2027-01-31T09:30:00Z.")
  @Nullable String since;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on with new entries as they arrive. With --job, stop once that has ended.")
  boolean follow;

  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    if (limit < 1) {
      throw new CommandException(
          "--limit must be 1 or more, not %d. Leave it out to print all.".formatted(limit));
    }
    JobCatalog catalog = new JobCatalog(server.client());
    JsonNode found = job == null ? null : catalog.find(job);
    LogSearch search = search(catalog, found);
    EntryColumns columns = new EntryColumns(job == null);
    Listing listing = follow ? format.stream(columns, NONE) : format.listing(columns, NONE);
    String mark = follow ? search.tail("").path("after").asText() : "";
    long left = limit;
    String token = "";
    do {
      JsonNode page = search.page((int) Math.min(left, LogSearch.PAGE_SIZE), token, mark);
      left -= print(page, left, listing);
      token = page.path("nextPageToken").asText();
    } while (left > 0 && !token.isEmpty());
    for (boolean going = follow; going && left > 0; ) {
      // A job's lines are stored before its end is, so one more look gets the last of them.
      boolean ended = found != null && onceReachable(() -> catalog.hasEnded(found));
      String after = mark;
      JsonNode arrivals = onceReachable(() -> search.tail(after));
      left -= print(arrivals, left, listing);
      mark = arrivals.path("after").asText();
      if (!arrivals.path("more").asBoolean()) {
        going = !ended;
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(going ? FOLLOW_PAUSE_MILLIS : 0));
      }
    }
    listing.end();
    if (!token.isEmpty()) {
      format.note("Stopped at --limit %d. More entries match.".formatted(limit));
    }
  }

  /** A server that restarts goes on from the same mark, so following loses nothing by waiting. */
  private <T> T onceReachable(Supplier<T> call) {
    for (boolean first = true; ; first = false) {
      try {
        return call.get();
      } catch (CommandException e) {
        if (!(e.getCause() instanceof IOException)
            && !(e instanceof Refusal refusal && refusal.status().equals("UNAVAILABLE"))) {
          throw e;
        }
        if (first) {
          format.note("The server has gone away. Waiting for it; stop with Ctrl-C.");
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FOLLOW_PAUSE_MILLIS));
      }
    }
  }

  /** Returns how many it printed. */
  private static long print(JsonNode answer, long most, Listing listing) {
    List<JsonNode> entries = answer.path("entries").valueStream().limit(most).toList();
    entries.forEach(listing::add);
    listing.flush();
    return entries.size();
  }

  private LogSearch search(JobCatalog catalog, @Nullable JsonNode found) {
    LogSearch search = new LogSearch(server.client(), query);
    if (since != null) {
      search.onlySince(Since.parse(since, Instant.now()));
    }
    if (severity != null) {
      search.onlyAtLeast(severity(severity));
    }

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
