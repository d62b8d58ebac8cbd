package dev.taillight.server.diagnostics;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobId;
import com.google.cloud.bigquery.JobStatistics;
import com.google.cloud.bigquery.JobStatus;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.rpc.Code;
import dev.taillight.analysis.bigquery.BigQueryJob;
import dev.taillight.analysis.bigquery.BigQueryLines;
import dev.taillight.analysis.error.Fault;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.job.BigQueryRead;
import dev.taillight.query.Query;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.entry.Parents;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.export.ExportSettings;
import dev.taillight.server.job.Jobs;
import dev.taillight.store.search.Order;
import dev.taillight.store.search.Page;
import dev.taillight.store.search.Question;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The BigQuery jobs that a job has started. */
public final class BigQueryJobs {
  private static final int MOST_LINES = 100_000;
  private static final int MOST_LOADED = 100;

  private final EntrySearch search;
  private final Jobs jobs;
  private final ExportSettings google;

  public BigQueryJobs(EntrySearch search, Jobs jobs, ExportSettings google) {
    this.search = search;
    this.jobs = jobs;
    this.google = google;
  }

  /** What the run itself has told, which costs nothing. */
  public List<BigQueryJob> of(String jobId) throws IOException {
    BigQueryLines lines =
        new BigQueryLines(jobs.read(jobId, job -> job.snapshot().all(BigQueryRead.class).toList()));
    Question question =
        search.question(
            Parents.ALL,
            "%s jsonPayload.logger:%s jsonPayload.message:%s"
                .formatted(
                    EntrySearch.ofJob(jobId),
                    Query.quote(BigQueryLines.LOGGERS),
                    Query.quote(BigQueryLines.ID_START)));
    String token = "";
    int read = 0;
    do {
      Page page = search.store().list(question, Order.OLDEST_FIRST, 1000, token);
      for (LogEntry entry : page.entries()) {
        lines.add(
            entry.timestamp().toEpochMilli(),
            entry.resource().labels().getOrDefault("step_id", ""),
            Fault.textOf(entry));
      }
      read += page.entries().size();
      if (read > MOST_LINES) {
        throw new ApiException(
            Code.FAILED_PRECONDITION,
            "BigQueryIO has logged over %,d lines about this job's BigQuery jobs. Search them in the Logs Explorer."
                .formatted(MOST_LINES));
      }
      token = page.nextPageToken();
    } while (!token.isEmpty());
    return lines.jobs();
  }

  /** The same, with BigQuery's own account of the newest of those in a location. */
  public List<BigQueryJob> loaded(String jobId, String location) throws IOException {
    if (!location.matches("[A-Za-z][A-Za-z0-9-]{1,40}")) {
      throw ApiException.invalid("location must be one of BigQuery's, such as US or europe-west1.");
    }
    String fallback =
        jobs.read(
            jobId,
            job ->
                job.snapshot()
                    .submission()
                    .map(each -> each.options().get("bigQueryProject"))
                    .orElse(job.snapshot().job().project()));
    List<BigQueryJob> all = new ArrayList<>(of(jobId));
    try {
      BigQuery client = google.bigQuery(fallback);
      for (int index = all.size() - 1, asked = 0; index >= 0 && asked < MOST_LOADED; index--) {
        BigQueryJob told = all.get(index);
        if (told.location().isEmpty() || told.location().equalsIgnoreCase(location)) {
          asked++;
          Job found =
              client.getJob(
                  JobId.newBuilder()
                      .setProject(told.project().isEmpty() ? fallback : told.project())
                      .setLocation(location)
                      .setJob(told.id())
                      .build());
          all.set(index, found == null ? told : merged(told, found));
        }
      }
    } catch (BigQueryException | IOException e) {
      throw new ApiException(
          Code.FAILED_PRECONDITION, "BigQuery's details cannot be loaded: " + e.getMessage());
    }
    return all;
  }

  private static BigQueryJob merged(BigQueryJob told, Job found) {
    JobStatus status = found.getStatus();
    JobStatistics statistics = found.getStatistics();
    boolean done = JobStatus.State.DONE.equals(status.getState());
    return new BigQueryJob(
        told.id(),
        told.type(),
        found.getJobId().getProject(),
        found.getJobId().getLocation(),
        !done
            ? BigQueryJob.State.RUNNING
            : status.getError() == null ? BigQueryJob.State.SUCCEEDED : BigQueryJob.State.FAILED,
        Objects.requireNonNullElse(statistics.getStartTime(), told.startTime()),
        Objects.requireNonNullElse(statistics.getEndTime(), 0L),
        told.step(),
        figuresOf(statistics),
        status.getError() == null ? "" : String.valueOf(status.getError().getMessage()),
        found.getConfiguration() instanceof QueryJobConfiguration query ? query.getQuery() : "");
  }

  private static String figuresOf(JobStatistics statistics) {
    Map<String, @Nullable Object> figures = new LinkedHashMap<>();
    switch (statistics) {
      case JobStatistics.LoadStatistics load -> {
        figures.put("inputFiles", load.getInputFiles());
        figures.put("inputFileBytes", load.getInputBytes());
        figures.put("outputRows", load.getOutputRows());
        figures.put("badRecords", load.getBadRecords());
      }
      case JobStatistics.QueryStatistics query -> {
        figures.put("totalBytesProcessed", query.getTotalBytesProcessed());
        figures.put("totalBytesBilled", query.getTotalBytesBilled());
        figures.put("cacheHit", query.getCacheHit());
      }
      case JobStatistics.ExtractStatistics extract -> {
        figures.put("inputBytes", extract.getInputBytes());
        figures.put("destinationUriFileCounts", extract.getDestinationUriFileCounts());
      }
      case JobStatistics.CopyStatistics copy -> figures.put("copiedRows", copy.getCopiedRows());
      default -> {}
    }
    figures.put("totalSlotMs", statistics.getTotalSlotMs());
    figures.values().removeIf(Objects::isNull);
    return figures.entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
