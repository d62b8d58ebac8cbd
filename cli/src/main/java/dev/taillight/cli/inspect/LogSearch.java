package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.client.Refusal;
import dev.taillight.cli.error.CommandException;
import dev.taillight.model.log.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the entries that match a user's query and the conditions that their options stand for. */
final class LogSearch {
  static final int PAGE_SIZE = 1000;
  private static final int CONTEXT = 30;

  private final ApiClient api;
  private final String query;
  private final List<String> conditions = new ArrayList<>();

  LogSearch(ApiClient api, String query) {
    this.api = api;
    this.query = query;
  }

  void onlyJob(String id) {
    conditions.add("resource.labels.job_id=" + quoted(id));
  }

  /**
   * Takes in a composite's parts, whose ids go on from its own. Unlike '=', a pattern minds case.
   */
  void onlyStep(String id, boolean withParts) {
    String literal =
        id.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0")
            .replace("\n", "\\n")
            .replace("\r", "\\r");
    conditions.add(
        "resource.labels.step_id=~" + quoted("^" + literal + (withParts ? "(/|$)" : "$")));
  }

  void onlyAtLeast(Severity floor) {
    conditions.add("severity>=" + floor.name());
  }

  JsonNode page(int size, String token) {
    // The query comes first and ends its line, so a comment in it cannot hide the conditions. OR
    // binds more tightly than AND, so it needs no parentheses.
    String filter =
        Stream.concat(Stream.of(query + "\n").filter(text -> !text.isBlank()), conditions.stream())
            .collect(Collectors.joining(" AND "));
    try {
      return list(filter, size, token);
    } catch (Refusal refusal) {
      throw refusal.queryProblem().isPresent() ? explain(refusal) : refusal;
    }
  }

  private JsonNode list(String filter, int size, String token) {
    return api.post(
        "/v2/entries:list",
        Map.of(
            "resourceNames",
            List.of("projects/-"),
            "filter",
            filter,
            "pageSize",
            size,
            "pageToken",
            token));
  }

  /** Asks again with the query alone, so that the error speaks only of what the user wrote. */
  private CommandException explain(Refusal whole) {
    try {
      list(query, 1, "");
      return whole;
    } catch (Refusal alone) {
      return alone.queryProblem().map(this::marked).orElse(alone);
    }
  }

  private CommandException marked(JsonNode problem) {
    int start = Math.min(problem.path("start").asInt(), query.length());
    int end = Math.min(problem.path("end").asInt(), query.length());
    int from = Math.max(0, start - CONTEXT);
    int markedTo = Math.min(end, start + 2 * CONTEXT);
    int to = markedTo < end ? end : Math.min(query.length(), end + CONTEXT);
    String place =
        (from > 0 ? "..." : "")
            + query.substring(from, start)
            + "»"
            + query.substring(start, markedTo)
            + (markedTo < end ? "...«" : "«")
            + query.substring(end, to)
            + (to < query.length() ? "..." : "");
    return new CommandException(
        "Invalid query at character %d, %s: %s %s"
            .formatted(
                start + 1,
                place.replace('\n', ' '),
                problem.path("problem").asText(),
                problem.path("remedy").asText()));
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
