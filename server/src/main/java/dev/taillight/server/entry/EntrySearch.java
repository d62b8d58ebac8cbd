package dev.taillight.server.entry;

import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import dev.taillight.query.Query;
import dev.taillight.query.QueryException;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.entry.Order;
import dev.taillight.store.entry.Page;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
          "(?<parent>"
              + Parents.PATTERN
              + ")(/locations/[^/]+/buckets/(?<view>[^/]+/views/[^/]+))?");
  private static final Set<String> VIEWS =
      Set.of("_Default/views/_AllLogs", "_Default/views/_Default");

  private final EntryStore store;

  public EntrySearch(EntryStore store) {
    this.store = store;
  }

  public Page list(
      List<String> resourceNames, String filter, String orderBy, int pageSize, String pageToken)
      throws IOException {
    if (pageSize < 0 || pageSize > MAX_PAGE_SIZE) {
      throw ApiException.invalid(
          "pageSize must be from 0 to %d, not %d.".formatted(MAX_PAGE_SIZE, pageSize));
    }
    try {
      return store.list(
          projects(resourceNames),
          query(filter),
          order(orderBy),
          pageSize == 0 ? DEFAULT_PAGE_SIZE : pageSize,
          pageToken);
    } catch (IllegalArgumentException e) {
      throw ApiException.invalid(String.valueOf(e.getMessage()));
    }
  }

  public long count(List<String> resourceNames, String filter) throws IOException {
    return store.count(projects(resourceNames), query(filter));
  }

  /** The projects as the store names them, where none stands for all. */
  private static Set<String> projects(List<String> resourceNames) {
    if (resourceNames.isEmpty() || resourceNames.size() > MAX_RESOURCE_NAMES) {
      throw ApiException.invalid(
          "resourceNames must hold 1 to %d names, such as projects/local, or projects/- for all."
              .formatted(MAX_RESOURCE_NAMES));
    }
    Set<String> projects =
        resourceNames.stream().map(EntrySearch::project).collect(Collectors.toSet());
    return projects.contains(Parents.ANY_PROJECT) ? Set.of() : projects;
  }

  private static String project(String resourceName) {
    Matcher name = RESOURCE_NAME.matcher(resourceName);
    if (!name.matches()) {
      throw ApiException.invalid(
          "'%s' is not a resource name. Use projects/PROJECT, or projects/- for all."
              .formatted(resourceName));
    }
    if (name.group("view") != null && !VIEWS.contains(name.group("view"))) {
      throw new ApiException(
          Code.NOT_FOUND,
          "There is no view '%s'. All entries are in the bucket _Default.".formatted(resourceName));
    }
    return name.group("parent").replaceFirst("^projects/", "");
  }

  private static Query query(String filter) {
    try {
      return Query.parse(filter);
    } catch (QueryException e) {
      throw new ApiException(
          Code.INVALID_ARGUMENT,
          String.valueOf(e.getMessage()),
          ErrorInfo.newBuilder()
              .setDomain("taillight.dev")
              .setReason(e.code().name())
              .putMetadata("start", Integer.toString(e.span().start()))
              .putMetadata("end", Integer.toString(e.span().end()))
              .putMetadata("problem", e.problem())
              .putMetadata("remedy", e.remedy())
              .build());
    }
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
