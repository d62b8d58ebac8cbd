package dev.taillight.server.api;

import com.google.logging.v2.LogExclusion;
import com.linecorp.armeria.common.HttpMethod;
import dev.taillight.server.http.Call;
import dev.taillight.server.http.Routes;
import dev.taillight.server.routing.ExclusionCheck;
import dev.taillight.server.routing.ExclusionEditor;
import dev.taillight.server.routing.Routing;
import dev.taillight.server.routing.RoutingView;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the console and the commands ask about routing beyond Google's API. */
public final class RoutingRoutes {
  private final Routing routing;

  record Draft(@Nullable String filter) {}

  public RoutingRoutes(Routing routing) {
    this.routing = routing;
  }

  public void addTo(Routes routes) {
    routes.json(
        HttpMethod.GET,
        "/api/projects/{project}/routing",
        call -> RoutingView.of(routing, "projects/" + call.path("project")));
    routes.json(HttpMethod.POST, "/api/projects/{project}/exclusionWarning", this::warning);
    routes.json(
        HttpMethod.GET,
        "/api/jobs/{job}/excluded",
        call -> Map.of("count", routing.router().droppedOf(call.path("job"))));
  }

  private Object warning(Call call) {
    LogExclusion draft =
        LogExclusion.newBuilder()
            .setFilter(Objects.requireNonNullElse(call.json(Draft.class).filter(), ""))
            .build();
    return Map.of(
        "warning",
        ExclusionCheck.warningFor(
            ExclusionEditor.sinkOfParent("projects/" + call.path("project")), draft));
  }
}
