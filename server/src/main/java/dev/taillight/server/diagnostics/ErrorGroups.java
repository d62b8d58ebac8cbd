package dev.taillight.server.diagnostics;

import dev.taillight.analysis.error.Occurrences;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Query;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.entry.Parents;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.block.Micros;
import dev.taillight.store.document.DocumentStore;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.search.Order;
import dev.taillight.store.search.Page;
import dev.taillight.store.search.Question;
import dev.taillight.store.search.Reach;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Reads error groups from the entries that the buckets hold. So a count is exact, and an error that
 * is excluded or has expired is in no group.
 */
public final class ErrorGroups {
  private static final int MOST_ISSUES = 20;

  private final EntrySearch search;
  private final EntryStore store;
  private final Statuses statuses;

  /** The errors of a project, or of all as {@code -}, that match a query. */
  public record Scope(String project, String filter) {
    public Scope and(String more) {
      return new Scope(project, filter + "\n" + more);
    }

    public Scope only(GroupName group) {
      return new Scope(group.project(), filter).and("errorGroups.id=" + Query.quote(group.id()));
    }
  }

  public ErrorGroups(EntrySearch search, DocumentStore documents) throws IOException {
    this.search = search;
    this.store = search.store();
    this.statuses = new Statuses(documents);
    store.honour(statuses.highestMark());
  }

  /** In no order. A group whose entries all lie before the span is there, with a count of 0. */
  public List<ErrorGroup> in(Scope scope, Bins bins) throws IOException {
    List<ErrorGroup> groups = new ArrayList<>();
    store
        .tally(questionOf(scope), () -> new GroupTally(bins))
        .groups()
        .forEach((name, found) -> groups.add(summed(name, found, bins)));
    return groups;
  }

  /** The newest first. */
  public Page events(Scope scope, int pageSize, String pageToken) throws IOException {
    return search.list(questionOf(scope), Order.NEWEST_FIRST, pageSize, pageToken);
  }

  public Optional<LogEntry> newest(Scope scope) throws IOException {
    return events(scope, 1, "").entries().stream().findFirst();
  }

  /** At most so many bins, from the first error to the last. */
  public Bins binsAcross(Scope scope, int most) throws IOException {
    List<LogEntry> first = store.list(questionOf(scope), Order.OLDEST_FIRST, 1, "").entries();
    Optional<LogEntry> last = newest(scope);
    return first.isEmpty() || last.isEmpty()
        ? Bins.NONE
        : Bins.across(
            first.getFirst().timestamp().toEpochMilli(),
            last.get().timestamp().toEpochMilli(),
            most);
  }

  /** A resolved group opens again once an error of it is stored. */
  public Resolution resolutionOf(GroupName group) throws IOException {
    Statuses.Status status = statuses.of(group);
    if (status.resolution() == Resolution.RESOLVED
        && newest(new Scope("", receivedAfter(status.mark())).only(group)).isPresent()) {
      return Resolution.OPEN;
    }
    return status.resolution();
  }

  public List<String> issuesOf(GroupName group) {
    return statuses.of(group).issues();
  }

  public void require(GroupName group) throws IOException {
    if (newest(new Scope("", "").only(group)).isEmpty()) {
      throw ApiException.notFound(
          "The project '%s' has no error group '%s'. Its errors may have expired."
              .formatted(group.project(), group.id()));
    }
  }

  public void set(GroupName group, Resolution resolution, List<String> issues) throws IOException {
    if (group.project().equals(Parents.ANY_PROJECT)) {
      throw ApiException.invalid("Each project has its own status for an error. Name the project.");
    }
    require(group);
    if (issues.size() > MOST_ISSUES
        || !issues.stream().allMatch(url -> url.matches("https?://\\S{1,2000}"))) {
      throw ApiException.invalid(
          "A group can have %d tracking issues, each an http or https URL.".formatted(MOST_ISSUES));
    }
    statuses.set(group, new Statuses.Status(resolution, issues, store.mark()));
  }

  /** The entries stay in their logs. */
  public void deleteAll(String project) throws IOException {
    statuses.deleteUpTo(project, store.mark());
  }

  private Question questionOf(Scope scope) {
    Question all =
        search.question(
            List.of("projects/" + scope.project()), scope.filter() + "\nerrorGroups.id:*");
    Map<String, Long> deleted = statuses.deleted();
    Reach left =
        (destinations, logName) -> {
          long mark = deleted.getOrDefault(LogEntry.projectOf(logName), Long.MIN_VALUE);
          return all.reach().cutsOf(destinations, logName).stream()
              .map(cut -> new Reach.Cut(cut.from(), Math.max(cut.storedAfter(), mark)))
              .toList();
        };
    return new Question(all.scope(), left, all.query());
  }

  private static String receivedAfter(long mark) {
    return "receiveTimestamp>" + Query.quote(Micros.toInstant(mark, 0).toString());
  }

  private static ErrorGroup summed(GroupName name, GroupTally.Group found, Bins bins) {
    Occurrences.Tellings all = new Occurrences.Tellings();
    Map<String, Long> byJob = new TreeMap<>();
    found.byJob.forEach((job, occurrences) -> {
      Occurrences.Tellings counted = occurrences.counted();
      all.add(counted);
      byJob.put(job, counted.count());
    });
    byJob.remove("");
    return new ErrorGroup(
        name,
        all.count(),
        IntStream.range(0, bins.count())
            .mapToObj(bin -> all.byBin().getOrDefault(bin, 0L))
            .toList(),
        Math.floorDiv(found.firstMicros, 1000),
        Math.floorDiv(found.lastMicros, 1000),
        found.steps.stream().filter(step -> !step.isEmpty()).toList(),
        byJob);
  }
}
