package dev.taillight.server.api;

import com.linecorp.armeria.common.HttpMethod;
import dev.taillight.server.diagnostics.BigQueryJobs;
import dev.taillight.server.http.Call;
import dev.taillight.server.http.Routes;
import dev.taillight.server.job.JobControl;
import dev.taillight.server.job.Jobs;
import dev.taillight.server.job.LevelChange;
import dev.taillight.server.job.StageWork;
import dev.taillight.store.job.JobCursor;
import dev.taillight.store.job.JobSelection;
import dev.taillight.store.job.JobStore;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that the console and the command line make about jobs. */
public final class JobRoutes {
  private static final int DEFAULT_LIMIT = 1000;

  private final JobStore store;
  private final Jobs jobs;
  private final JobControl control;
  private final BigQueryJobs bigQuery;

  record Location(@Nullable String location) {}

  public JobRoutes(JobStore store, Jobs jobs, JobControl control, BigQueryJobs bigQuery) {
    this.store = store;
    this.jobs = jobs;
    this.control = control;
    this.bigQuery = bigQuery;
  }

  public void addTo(Routes routes) {
    routes.json(HttpMethod.GET, "/api/jobs", this::list);
    routes.json(
        HttpMethod.GET,
        "/api/jobs/{job}",
        call ->
            jobs.read(call.path("job"), job -> JobViews.job(job, control.levels(job.snapshot()))));
    routes.json(HttpMethod.GET, "/api/jobs/{job}/summary", call -> summary(call.path("job")));
    routes.json(HttpMethod.GET, "/api/jobs/{job}/stages/{stage}/workItems", this::workItems);
    routes.json(
        HttpMethod.GET,
        "/api/jobs/{job}/stages/{stage}/timeline",
        call ->
            jobs.read(
                call.path("job"), job -> Timelines.of(job, StageWork.of(job, call.path("stage")))));
    routes.json(
        HttpMethod.PUT,
        "/api/jobs/{job}/logLevels",
        call -> control.changeLevels(call.path("job"), call.json(LevelChange.class)));
    routes.json(
        HttpMethod.GET,
        "/api/jobs/{job}/bigQueryJobs",
        call -> Map.of("jobs", bigQuery.of(call.path("job"))));
    routes.json(HttpMethod.POST, "/api/jobs/{job}/bigQueryJobs", this::loadBigQueryJobs);
  }

  private Object list(Call call) throws IOException {
    int limit = (int) Math.min(call.number("limit", 1, DEFAULT_LIMIT), Integer.MAX_VALUE);
    return Map.of(
        "jobs",
        store.list(JobSelection.ALL, JobCursor.START, limit).stream()
            .map(JobViews::summary)
            .toList());
  }

  private Object summary(String job) throws IOException {
    return JobViews.summary(store.summary(job).orElseThrow(() -> Jobs.noSuchJob(job)));
  }

  private Object workItems(Call call) throws IOException {
    return Map.of(
        "workItems",
        jobs.read(
            call.path("job"), job -> JobViews.workItems(StageWork.of(job, call.path("stage")))));
  }

  private Object loadBigQueryJobs(Call call) throws IOException {
    String location = Objects.requireNonNullElse(call.json(Location.class).location(), "");
    return Map.of("jobs", bigQuery.loaded(call.path("job"), location));
  }
}
