package dev.taillight.server.api;

import com.linecorp.armeria.common.HttpMethod;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.http.Call;
import dev.taillight.server.http.Routes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the console asks about entries beyond Google's API. */
public final class EntryRoutes {
  private final EntrySearch search;

  record CountRequest(@Nullable List<@Nullable String> resourceNames, @Nullable String filter) {}

  public EntryRoutes(EntrySearch search) {
    this.search = search;
  }

  public void addTo(Routes routes) {
    routes.json(HttpMethod.POST, "exact:/api/entries:count", this::count);
  }

  private Object count(Call call) throws IOException {
    CountRequest request = call.json(CountRequest.class);
    List<String> names =
        request.resourceNames() == null
            ? List.of()
            : request.resourceNames().stream().map(String::valueOf).toList();
    return Map.of("count", search.count(names, Objects.requireNonNullElse(request.filter(), "")));
  }
}
