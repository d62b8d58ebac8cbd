package dev.taillight.store.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.wire.Directives;
import dev.taillight.model.wire.Wire;
import dev.taillight.store.sql.Database;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The history of all jobs. Thread-safe; a write is on disk when it returns. */
public final class JobStore implements Closeable {
  private final Database database;

  private JobStore(Database database) {
    this.database = database;
  }

  public static JobStore open(Path file) throws IOException {
    return new JobStore(Database.open(file, JobStore.class));
  }

  /** Records, all or nothing, that the senders' reports up to these marks made these changes. */
  public void save(JobSummary summary, List<SenderMark> senders, List<JobUpdate> changes)
      throws IOException {
    String job = summary.job().id();
    List<Object[]> updates =
        changes.stream()
            .map(update ->
                new Object[] {
                  job, update.getClass().getSimpleName(), update.key(), Wire.encode(update)
                })
            .toList();
    List<Object[]> marks =
        senders.stream()
            .map(mark ->
                new Object[] {job, mark.sender(), mark.worker(), mark.sequence(), mark.finished()})
            .toList();
    database.inTransaction(() -> {
      save(summary);
      database.executeEach(
          "INSERT INTO job_update (job, kind, key, json) VALUES (?, ?, ?, ?)"
              + " ON CONFLICT (job, kind, key) DO UPDATE SET json = excluded.json",
          updates);
      database.executeEach(
          "REPLACE INTO job_sender (job, sender, worker, sequence, finished)"
              + " VALUES (?, ?, ?, ?, ?)",
          marks);
    });
  }

  void save(JobSummary summary) throws IOException {
    JobRef job = summary.job();
    database.execute(
        "REPLACE INTO job (id, name, project, region, engine, streaming, state, create_time,"
            + " state_time, clock, stragglers) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        job.id(),
        job.name(),
        job.project(),
        job.region(),
        summary.engine(),
        summary.streaming(),
        summary.state().name(),
        summary.createTime(),
        summary.stateTime(),
        summary.clock(),
        summary.stragglers());
  }

  public Optional<JobSummary> summary(String jobId) throws IOException {
    return database.query("SELECT * FROM job WHERE id = ?", JobStore::readSummary, jobId).stream()
        .findFirst();
  }

  /** The selected jobs after a cursor, newest first. */
  public List<JobSummary> list(JobSelection selection, JobCursor after, int limit)
      throws IOException {
    return database.query(
        """
        SELECT * FROM job
        WHERE (create_time, id) < (?, ?)
          AND ? IN ('', project) AND ? IN ('', region) AND ? IN ('', name)
          AND state IN (SELECT value FROM json_each(?))
        ORDER BY create_time DESC, id DESC LIMIT ?
        """,
        JobStore::readSummary,
        after.createTime(),
        after.id(),
        selection.project(),
        selection.region(),
        selection.name(),
        new String(Wire.encode(selection.states()), UTF_8),
        limit);
  }

  public List<JobSummary> active() throws IOException {
    return list(
        new JobSelection("", "", "", JobSelection.statesWhereActive(true)),
        JobCursor.START,
        Integer.MAX_VALUE);
  }

  public void delete(String jobId) throws IOException {
    database.inTransaction(() -> {
      for (String table : List.of("job_update", "job_sender", "job_directives")) {
        database.execute("DELETE FROM " + table + " WHERE job = ?", jobId);
      }
      database.execute("DELETE FROM job WHERE id = ?", jobId);
    });
  }

  public void copyTo(Path file) throws IOException {
    database.copyTo(file);
  }

  public JobSnapshot snapshot(JobRef job) throws IOException {
    JobSnapshot snapshot = new JobSnapshot(job);
    // Decoded afterwards, so that loading a large job does not hold up the writes of others.
    for (byte[] json :
        database.query(
            "SELECT json FROM job_update WHERE job = ? ORDER BY position",
            row -> row.getBytes(1),
            job.id())) {
      snapshot.apply(Wire.decode(json, JobUpdate.class));
    }
    return snapshot;
  }

  /** How far each of a job's senders has been saved. */
  public List<SenderMark> senders(String jobId) throws IOException {
    return database.query(
        "SELECT sender, worker, sequence, finished FROM job_sender WHERE job = ?",
        row ->
            new SenderMark(row.getString(1), row.getString(2), row.getLong(3), row.getBoolean(4)),
        jobId);
  }

  /** The names of the workers whose last report has been saved. */
  public Set<String> finishedWorkers(String jobId) throws IOException {
    return Set.copyOf(
        database.query(
            "SELECT worker FROM job_sender WHERE job = ? AND finished",
            row -> row.getString(1),
            jobId));
  }

  public Directives directives(String jobId) throws IOException {
    return database
        .query(
            "SELECT json FROM job_directives WHERE job = ?",
            row -> Wire.decode(row.getBytes(1), Directives.class),
            jobId)
        .stream()
        .findFirst()
        .orElse(Directives.NONE);
  }

  public void saveDirectives(String jobId, Directives directives) throws IOException {
    database.execute(
        "REPLACE INTO job_directives (job, json) VALUES (?, ?)", jobId, Wire.encode(directives));
  }

  @Override
  public void close() throws IOException {
    database.close();
  }

  private static JobSummary readSummary(ResultSet row) throws SQLException {
    return new JobSummary(
        new JobRef(
            row.getString("id"),
            row.getString("name"),
            row.getString("project"),
            row.getString("region")),
        row.getString("engine"),
        row.getBoolean("streaming"),
        JobState.valueOf(row.getString("state")),
        row.getLong("create_time"),
        row.getLong("state_time"),
        row.getLong("clock"),
        row.getInt("stragglers"));
  }
}
