package dev.taillight.server.google;

import dev.taillight.server.error.ApiException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The pages of Dataflow's lists. */
final class Paging {
  private static final int DEFAULT_SIZE = 100;
  private static final int MAX_SIZE = 1000;
  private static final Pattern PLACE = Pattern.compile("\\d{1,9}");

  /** The token is empty on the last page. */
  record Slice<T>(List<T> items, String nextPageToken) {}

  private Paging() {}

  static int size(int asked) {
    if (asked < 0) {
      throw ApiException.invalid("pageSize cannot be negative.");
    }
    return asked == 0 ? DEFAULT_SIZE : Math.min(asked, MAX_SIZE);
  }

  static <T> Slice<T> slice(Collection<T> all, int pageSize, String pageToken) {
    return slice(all, _ -> true, pageSize, pageToken);
  }

  /**
   * One page of the wanted items of a list that grows only at its end. A token is a place in it.
   */
  static <T> Slice<T> slice(
      Collection<T> all, Predicate<T> wanted, int pageSize, String pageToken) {
    int size = size(pageSize);
    int first = PLACE.matcher(pageToken).matches() ? Integer.parseInt(pageToken) : 0;
    if (!pageToken.isEmpty() && (first == 0 || first >= all.size())) {
      throw ApiException.invalid(
          "pageToken must be the nextPageToken of an earlier page of this list.");
    }
    List<T> items = new ArrayList<>();
    int place = 0;
    for (T item : all) {
      if (place >= first && wanted.test(item)) {
        if (items.size() == size) {
          return new Slice<>(items, Integer.toString(place));
        }
        items.add(item);
      }
      place++;
    }
    return new Slice<>(items, "");
  }
}
