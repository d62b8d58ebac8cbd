package dev.taillight.server.entry;

import dev.taillight.query.Field;
import dev.taillight.query.Query;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.search.FieldCounts;
import dev.taillight.store.search.Order;
import dev.taillight.store.search.Page;
import dev.taillight.store.search.Question;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Searches entries by the parameters of Google's entries.list, and refuses what it refuses. */
public final class EntrySearch {
  private static final int DEFAULT_PAGE_SIZE = 50;
  private static final int MAX_PAGE_SIZE = 1000;
  private static final int MAX_RESOURCE_NAMES = 100;
  private static final Pattern RESOURCE_NAME =
      Pattern.compile(
          "(?<bucket>"
              + Parents.PATTERN
              + "(/locations/[^/]+/buckets/[^/]+)?)(/views/(?<view>[^/]+))?");

  private final EntryStore store;
  private final Routing routing;

  public EntrySearch(EntryStore store, Routing routing) {
    this.store = store;
    this.routing = routing;
  }

  /** The filter for a job's entries. */
  public static String ofJob(String id) {
    return "resource.labels.job_id=" + Query.quote(id);
  }

  public EntryStore store() {
    return store;
  }

  /** A project stands for its own entries in any bucket, and a view for all of its bucket's. */
  public Question question(List<String> resourceNames, String filter) {
    if (resourceNames.isEmpty() || resourceNames.size() > MAX_RESOURCE_NAMES) {
      throw ApiException.invalid(
          "resourceNames must hold 1 to %d names, such as projects/local, or projects/- for all."
              .formatted(MAX_RESOURCE_NAMES));
    }
    Set<String> places =
        resourceNames.stream().map(this::placeOf).collect(Collectors.toCollection(TreeSet::new));
    boolean all = places.contains("projects/" + Parents.ANY_PROJECT);
    return new Question(
        places.toString(),
        routing
            .retention()
            .held((bucket, parent) -> all || places.contains(bucket) || places.contains(parent)),
        Query.parse(filter));
  }

  public Page list(
      List<String> resourceNames, String filter, String orderBy, int pageSize, String pageToken)
      throws IOException {
    if (pageSize < 0 || pageSize > MAX_PAGE_SIZE) {
      throw ApiException.invalid(
          "pageSize must be from 0 to %d, not %d.".formatted(MAX_PAGE_SIZE, pageSize));
    }
    return list(
        question(resourceNames, filter),
        order(orderBy),
        pageSize == 0 ? DEFAULT_PAGE_SIZE : pageSize,
        pageToken);
  }

  /** Refuses a token that is from another listing. */
  public Page list(Question question, Order order, int pageSize, String pageToken)
      throws IOException {
    try {
      return store.list(question, order, pageSize, pageToken);
    } catch (IllegalArgumentException e) {
      throw ApiException.invalid(String.valueOf(e.getMessage()));
    }
  }

  /** The names of the logs that hold entries, in order. */
  public List<String> logs(List<String> resourceNames) throws IOException {
    return store
        .tally(question(resourceNames, ""), () -> new FieldCounts(Field.LOG_NAME))
        .counts()
        .keySet()
        .stream()
        .sorted()
        .toList();
  }

  private String placeOf(String resourceName) {
    Matcher name = RESOURCE_NAME.matcher(resourceName);
    if (!name.matches() || (name.group("view") == null) != (name.group(2) == null)) {
      throw ApiException.invalid(
          "'%s' is not a resource name. Use projects/PROJECT, projects/- for all, or a bucket's name and /views/_AllLogs."
              .formatted(resourceName));
    }
    String place = name.group("bucket");
    String view = name.group("view");
    if (view != null) {
      routing.requireBucket(place);
      if (!view.equals("_AllLogs") && !(view.equals("_Default") && place.endsWith("/_Default"))) {
        throw ApiException.notFound(
            "There is no view '%s'. Each bucket has the view _AllLogs.".formatted(resourceName));
      }
    }
    return place;
  }

  private static Order order(String orderBy) {
    return switch (orderBy.strip().toLowerCase(Locale.ROOT)) {
      case "", "timestamp", "timestamp asc" -> Order.OLDEST_FIRST;
      case "timestamp desc" -> Order.NEWEST_FIRST;
      default ->
          throw ApiException.invalid(
              "orderBy must be 'timestamp asc' or 'timestamp desc', not '%s'.".formatted(orderBy));
    };
  }
}
