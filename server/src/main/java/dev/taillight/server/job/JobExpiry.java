package dev.taillight.server.job;

import dev.taillight.model.job.JobRef;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.entry.Parents;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.job.JobCursor;
import dev.taillight.store.job.JobSelection;
import dev.taillight.store.job.JobStore;
import dev.taillight.store.job.JobSummary;
import java.io.IOException;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes a job's history once no bucket holds an entry of it, and it ended longer ago than its
 * project's default bucket keeps them. So a job whose lines were all excluded lasts as long.
 */
public final class JobExpiry implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(JobExpiry.class);
  private static final JobSelection ENDED =
      new JobSelection("", "", "", JobSelection.statesWhereActive(false));

  private final JobStore store;
  private final Jobs jobs;
  private final Routing routing;
  private final EntrySearch search;

  public JobExpiry(JobStore store, Jobs jobs, Routing routing, EntrySearch search) {
    this.store = store;
    this.jobs = jobs;
    this.routing = routing;
    this.search = search;
  }

  @Override
  public void run() {
    try {
      for (JobSummary ended : store.list(ENDED, JobCursor.START, Integer.MAX_VALUE)) {
        JobRef job = ended.job();
        Instant start = routing.retention().defaultStartOf("projects/" + job.project());
        if (Instant.ofEpochMilli(ended.endTime()).isBefore(start) && !hasEntries(job)) {
          routing.router().forget(job.id());
          jobs.delete(job.id());
        }
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("Old jobs were not deleted, and are tried again later: {}", e.getMessage());
    }
  }

  private boolean hasEntries(JobRef job) throws IOException {
    return search.store().count(search.question(Parents.ALL, EntrySearch.ofJob(job.id()))) > 0;
  }
}
