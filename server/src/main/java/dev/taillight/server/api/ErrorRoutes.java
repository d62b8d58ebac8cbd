package dev.taillight.server.api;

import com.linecorp.armeria.common.HttpMethod;
import dev.taillight.analysis.error.Fault;
import dev.taillight.analysis.error.Frame;
import dev.taillight.analysis.error.KnownProblem;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.diagnostics.Bins;
import dev.taillight.server.diagnostics.ErrorGroup;
import dev.taillight.server.diagnostics.ErrorGroups;
import dev.taillight.server.diagnostics.ErrorGroups.Scope;
import dev.taillight.server.diagnostics.GroupName;
import dev.taillight.server.diagnostics.Resolution;
import dev.taillight.server.entry.Clip;
import dev.taillight.server.entry.EntryJson;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.entry.Parents;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.http.Call;
import dev.taillight.server.http.Routes;
import dev.taillight.server.job.Jobs;
import dev.taillight.store.job.JobStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Error groups, as the console and the commands read them. */
public final class ErrorRoutes {
  private static final int BINS = 40;
  private static final int MOST_GROUPS = 200;
  private static final int SAMPLES = 20;

  private final ErrorGroups groups;
  private final JobStore jobs;

  record GroupView(
      String project,
      String id,
      String title,
      String frame,
      String message,
      String guide,
      Resolution status,
      List<String> issues,
      long count,
      List<Long> histogram,
      long firstTime,
      long lastTime,
      List<String> steps,
      Map<String, Long> jobs) {}

  record ListView(long start, long binMillis, int total, int muted, List<GroupView> groups) {}

  record ReportView(
      long start, long binMillis, GroupView group, List<Map<String, Object>> samples) {}

  record StatusChange(@Nullable Resolution status) {}

  public ErrorRoutes(ErrorGroups groups, JobStore jobs) {
    this.groups = groups;
    this.jobs = jobs;
  }

  public void addTo(Routes routes) {
    routes.json(HttpMethod.GET, "/api/errors", this::list);
    routes.json(HttpMethod.GET, "/api/errors/byJob", _ -> countsByJob());
    routes.json(HttpMethod.GET, "/api/projects/{project}/errors/{id}", this::report);
    routes.json(HttpMethod.PUT, "/api/projects/{project}/errors/{id}", this::change);
  }

  private ListView list(Call call) throws IOException {
    String only = call.query("group");
    Scope scope =
        only.isEmpty()
            ? scopeOf(call)
            : scopeOf(call).only(new GroupName(Parents.ANY_PROJECT, only));
    Bins bins = groups.binsAcross(scope, BINS);
    List<GroupView> views = new ArrayList<>();
    int muted = 0;
    List<ErrorGroup> all =
        groups.in(scope, bins).stream()
            .sorted(
                Comparator.comparingLong(ErrorGroup::count)
                    .reversed()
                    .thenComparing(group -> group.name().id()))
            .toList();
    for (ErrorGroup group : all) {
      Resolution status = groups.resolutionOf(group.name());
      muted += status == Resolution.MUTED ? 1 : 0;
      if (views.size() < MOST_GROUPS
          && (status != Resolution.MUTED || call.query("muted").equals("true"))) {
        groups
            .newest(scope.only(group.name()))
            .ifPresent(sample -> views.add(viewOf(group, status, sample)));
      }
    }
    return new ListView(bins.origin(), bins.width(), all.size(), muted, views);
  }

  /** How many groups that are not muted each job has. */
  private Map<String, Integer> countsByJob() throws IOException {
    Map<String, Integer> counts = new HashMap<>();
    for (ErrorGroup group : groups.in(new Scope(Parents.ANY_PROJECT, ""), Bins.NONE)) {
      if (groups.resolutionOf(group.name()) != Resolution.MUTED) {
        group.byJob().keySet().forEach(job -> counts.merge(job, 1, Integer::sum));
      }
    }
    return counts;
  }

  private ReportView report(Call call) throws IOException {
    GroupName name = nameOf(call);
    Scope scope = scopeOf(call).only(name);
    Bins bins = groups.binsAcross(scope, BINS);
    List<LogEntry> samples = groups.events(scope, SAMPLES, "").entries();
    List<ErrorGroup> found = groups.in(scope, bins);
    if (samples.isEmpty() || found.isEmpty()) {
      throw ApiException.notFound(
          "No stored entry is in the error group '%s'. Its errors may have expired."
              .formatted(name.id()));
    }
    return new ReportView(
        bins.origin(),
        bins.width(),
        viewOf(found.getFirst(), groups.resolutionOf(name), samples.getFirst()),
        samples.stream().map(EntryJson::fieldsOf).toList());
  }

  private StatusChange change(Call call) throws IOException {
    StatusChange change = call.json(StatusChange.class);
    if (change.status() == null) {
      throw ApiException.invalid(
          "status must be one of %s.".formatted(List.of(Resolution.values())));
    }
    groups.set(nameOf(call), change.status(), groups.issuesOf(nameOf(call)));
    return change;
  }

  private GroupView viewOf(ErrorGroup group, Resolution status, LogEntry sample) {
    Fault fault =
        Fault.in(sample)
            .orElseGet(() ->
                new Fault(
                    "",
                    Clip.toBytes(Fault.textOf(sample), 300),
                    "",
                    Optional.empty(),
                    Optional.empty()));
    return new GroupView(
        group.name().project(),
        group.name().id(),
        fault.title(),
        fault.frame().map(Frame::toString).orElse(""),
        fault.message(),
        fault.problem().map(KnownProblem::guide).orElse(""),
        status,
        groups.issuesOf(group.name()),
        group.count(),
        group.histogram(),
        group.firstTime(),
        group.lastTime(),
        group.steps(),
        group.byJob());
  }

  private Scope scopeOf(Call call) throws IOException {
    String job = call.query("job");
    if (!job.isEmpty() && jobs.summary(job).isEmpty()) {
      throw Jobs.noSuchJob(job);
    }
    return new Scope(Parents.ANY_PROJECT, job.isEmpty() ? "" : EntrySearch.ofJob(job));
  }

  private static GroupName nameOf(Call call) {
    return new GroupName(call.path("project"), call.path("id"));
  }
}
