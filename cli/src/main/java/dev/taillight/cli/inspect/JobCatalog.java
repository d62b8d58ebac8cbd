package dev.taillight.cli.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.error.CommandException;
import dev.taillight.model.job.JobState;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds jobs and their steps by the names that users give. */
final class JobCatalog {
  private static final int MAX_CANDIDATES = 20;

  private final ApiClient api;

  JobCatalog(ApiClient api) {
    this.api = api;
  }

  static String path(JsonNode job) {
    return "/api/jobs/" + job.path("id").asText();
  }

  /** The summaries of all jobs, newest first. */
  List<JsonNode> all() {
    return api.get("/api/jobs?limit=" + Integer.MAX_VALUE).path("jobs").valueStream().toList();
  }

  /** The summary of the job with this id, else of the newest with this name. */
  JsonNode find(String idOrName) {
    List<JsonNode> jobs = all();
    return Stream.of("id", "name")
        .flatMap(field -> having(jobs, field, idOrName))
        .findFirst()
        .orElseThrow(() -> {
          List<String> known =
              jobs.stream()
                  .map(job ->
                      "%s (%s)".formatted(job.path("name").asText(), job.path("id").asText()))
                  .toList();
          return new CommandException(
              "No job has the id or name '%s'. %s".formatted(idOrName, candidates("jobs", known)));
        });
  }

  boolean hasEnded(JsonNode job) {
    return !JobState.valueOf(api.get(path(job) + "/summary").path("state").asText()).isActive();
  }

  JsonNode details(JsonNode job) {
    return api.get(path(job));
  }

  /**
   * The id of the step, among these jobs', that has this id, else of the only one with this name.
   */
  String stepId(List<JsonNode> jobs, String idOrName) {
    SequencedSet<String> named = new LinkedHashSet<>();
    Set<String> known = new LinkedHashSet<>();
    for (JsonNode job : jobs) {
      List<JsonNode> steps = stepsOf(job);
      steps.forEach(step -> known.add(step.path("id").asText()));
      if (known.contains(idOrName)) {
        return idOrName;
      }
      having(steps, "name", idOrName).forEach(step -> named.add(step.path("id").asText()));
    }
    if (named.size() == 1) {
      return named.getFirst();
    }
    if (named.isEmpty()) {
      throw new CommandException(
          "No step has the id or name '%s'. %s"
              .formatted(
                  idOrName,
                  known.stream()
                      .filter(idOrName::equalsIgnoreCase)
                      .findFirst()
                      .map(id -> "Did you mean " + id + "?")
                      .orElseGet(() -> candidates("steps", likeliestFirst(known, idOrName)))));
    }
    throw new CommandException(
        "Several steps are named '%s'. Give the id of one: %s."
            .formatted(idOrName, enumerate(named)));
  }

  /** A step of any other kind has no parts, whatever its siblings are called. */
  boolean isComposite(List<JsonNode> jobs, String stepId) {
    return jobs.stream()
        .flatMap(job -> having(stepsOf(job), "parent", stepId))
        .findAny()
        .isPresent();
  }

  private List<JsonNode> stepsOf(JsonNode job) {
    return details(job).path("steps").valueStream().toList();
  }

  private static Stream<JsonNode> having(List<JsonNode> items, String field, String value) {
    return items.stream().filter(item -> item.path(field).asText().equals(value));
  }

  /** Steps whose id holds the word, then the outermost. */
  private static List<String> likeliestFirst(Set<String> stepIds, String word) {
    String wanted = word.toLowerCase(Locale.ROOT);
    return stepIds.stream()
        .sorted(
            Comparator.<String, Boolean>comparing(
                    id -> !id.toLowerCase(Locale.ROOT).contains(wanted))
                .thenComparingLong(id -> id.chars().filter(c -> c == '/').count()))
        .toList();
  }

  private static String candidates(String kind, List<String> known) {
    return known.isEmpty()
        ? "There are no %s yet.".formatted(kind)
        : "The %s are: %s.".formatted(kind, enumerate(known));
  }

  private static String enumerate(Collection<String> names) {
    String shown = names.stream().limit(MAX_CANDIDATES).collect(Collectors.joining(", "));
    return names.size() > MAX_CANDIDATES
        ? shown + " and " + (names.size() - MAX_CANDIDATES) + " more"
        : shown;
  }
}
