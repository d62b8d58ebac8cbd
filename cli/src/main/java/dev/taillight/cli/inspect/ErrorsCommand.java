package dev.taillight.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import dev.taillight.cli.output.Times;
import dev.taillight.server.diagnostics.Resolution;
import java.net.URLEncoder;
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
    name = "errors",
    description = "List the error groups of one job or of all, the most frequent first.")
public final class ErrorsCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "JOB",
      description = "Only this job: its id, or a name for its newest job.")
  @Nullable String job;

  @Option(names = "--muted", description = "Also list the muted groups.")
  boolean muted;

  @Option(
      names = "--group",
      paramLabel = "ID",
      description = "Print this group, with its newest stack trace.")
  @Nullable String group;

  @Option(
      names = "--set",
      paramLabel = "STATUS",
      description = "With --group, make it ${COMPLETION-CANDIDATES}.")
  @Nullable Resolution status;

  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    if (status != null && group == null) {
      throw new CommandException("--set needs --group ID. 'taillight errors' lists the ids.");
    }
    ApiClient api = server.client();
    String inJob = job == null ? "" : "job=" + new JobCatalog(api).find(job).path("id").asText();
    JsonNode answer =
        api.get(
            "/api/errors?"
                + (group == null
                    ? "muted=" + muted
                    : "muted=true&group=" + URLEncoder.encode(group, UTF_8))
                + "&"
                + inJob);
    List<JsonNode> groups = answer.path("groups").valueStream().toList();
    Listing listing = format.listing(new ErrorColumns(api.url()), "No errors.");
    if (group == null) {
      groups.forEach(listing::add);
    } else if (groups.isEmpty()) {
      throw new CommandException(
          "No error group has the id '%s'. 'taillight errors --muted' lists them."
              .formatted(group));
    } else {
      groups.forEach(each -> listing.add(changedAndRead(api, each, inJob)));
    }
    listing.end();
    int hidden = muted || group != null ? 0 : answer.path("muted").asInt();
    if (hidden > 0) {
      format.note("%d more muted. Add --muted to list them.".formatted(hidden));
    }
    if (group == null && groups.size() + hidden < answer.path("total").asInt()) {
      format.note(
          "These are the %d most frequent of %d groups. Name a job to see others."
              .formatted(groups.size(), answer.path("total").asInt()));
    }
  }

  private JsonNode changedAndRead(ApiClient api, JsonNode listed, String inJob) {
    String path =
        "/api/projects/%s/errors/%s"
            .formatted(
                URLEncoder.encode(listed.path("project").asText(), UTF_8),
                listed.path("id").asText());
    if (status != null) {
      api.put(path, Map.of("status", status));
    }
    JsonNode report = api.get(path + "?" + inJob);
    return status != null
        ? report.path("group")
        : ((ObjectNode) report.path("group")).set("sample", report.at("/samples/0"));
  }

  private record ErrorColumns(String url) implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("GROUP", "STATUS", "COUNT", "FIRST", "LAST", "ERROR");
    }

    @Override
    public List<String> cells(JsonNode group) {
      return List.of(
          group.path("id").asText(),
          group.path("status").asText(),
          group.path("count").asText(),
          Times.toSeconds(group.path("firstTime").asLong()),
          Times.toSeconds(group.path("lastTime").asLong()),
          group.path("title").asText());
    }

    @Override
    public String below(JsonNode group) {
      String steps =
          group.path("steps").valueStream().map(JsonNode::asText).collect(Collectors.joining(", "));
      return Stream.of(
              labelled("at ", group.path("frame").asText()),
              labelled("in ", steps),
              labelled("see " + url, group.path("guide").asText()),
              group.at("/sample/textPayload").asText(),
              group.at("/sample/jsonPayload/message").asText(),
              group.at("/sample/jsonPayload/exception").asText())
          .filter(line -> !line.isEmpty())
          .collect(Collectors.joining("\n"));
    }

    private static String labelled(String label, String text) {
      return text.isEmpty() ? "" : label + text;
    }
  }
}
