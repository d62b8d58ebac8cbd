package dev.taillight.store.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Worker;
import dev.taillight.store.sql.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobStoreTest {
  private static final JobRef JOB = new JobRef("j", "name", "p", "r");

  @TempDir Path folder;

  @Test
  void keepsTheLatestUpdateOfEachKeyInOrderOfFirstAppearance() throws IOException {
    Worker b = new Worker("b", "host", 1, 5, 0, "");
    Worker a = new Worker("a", "host", 1, 6, 0, "");
    JobSummary summary = summary(JOB, JobState.RUNNING, 5);
    try (JobStore store = open()) {
      store.save(summary, List.of(mark(1, false)), List.of(b, a));
      store.save(
          summary,
          List.of(mark(2, false)),
          List.of(b.ended(9, "lost"), Progress.of("b", 3, 1, "")));
    }
    try (JobStore store = open()) {
      assertThat(store.summary("j")).contains(summary);
      assertThat(store.snapshot(JOB).all(Worker.class)).containsExactly(b.ended(9, "lost"), a);
      assertThat(store.snapshot(JOB).all(Progress.class)).hasSize(1);
    }
  }

  @Test
  void remembersHowFarEachSenderHasCome() throws IOException {
    try (JobStore store = open()) {
      store.save(summary(JOB, JobState.RUNNING, 5), List.of(mark(2, false)), List.of());
      assertThat(store.senders("j")).containsExactly(mark(2, false));
      assertThat(store.finishedWorkers("j")).isEmpty();

      store.save(summary(JOB, JobState.RUNNING, 5), List.of(mark(3, true)), List.of());
      assertThat(store.finishedWorkers("j")).containsExactly("w");
      assertThat(store.finishedWorkers("other")).isEmpty();
    }
  }

  @Test
  void listsNewestFirstAcrossEqualTimes() throws IOException {
    try (JobStore store = open()) {
      store.save(summary(new JobRef("a", "x", "p", "r"), JobState.DONE, 1));
      store.save(summary(new JobRef("b", "y", "p", "s"), JobState.RUNNING, 2));
      store.save(summary(new JobRef("c", "x", "q", "r"), JobState.FAILED, 2));

      List<JobSummary> first = store.list(JobSelection.ALL, JobCursor.START, 1);
      assertThat(ids(first)).containsExactly("c");
      assertThat(ids(store.list(JobSelection.ALL, JobCursor.after(first.getFirst()), 9)))
          .containsExactly("b", "a");
      JobSelection ended = new JobSelection("", "r", "x", JobSelection.statesWhereActive(false));
      assertThat(ids(store.list(ended, JobCursor.START, 9))).containsExactly("c", "a");
      JobSelection active = new JobSelection("p", "", "", JobSelection.statesWhereActive(true));
      assertThat(ids(store.list(active, JobCursor.START, 9))).containsExactly("b");
    }
  }

  @Test
  void aFailedTransactionLeavesNothing() throws IOException {
    try (Database database = Database.open(folder.resolve("jobs.db"), JobStore.class)) {
      String insert = "INSERT INTO job_directives VALUES ('j', x'00')";
      assertThatThrownBy(() ->
              database.inTransaction(() -> {
                database.execute(insert);
                database.execute(insert);
              }))
          .hasMessageContaining("UNIQUE");
      assertThat(database.query("SELECT 1 FROM job_directives", _ -> true)).isEmpty();
    }
  }

  @Test
  void opensInAFolderWhoseNameLooksLikeAUrl() throws IOException {
    Path file = Files.createDirectory(folder.resolve("a b?mode=ro#%41")).resolve("jobs.db");
    JobStore.open(file).close();
    assertThat(file).isNotEmptyFile();
  }

  @Test
  void refusesAFileThatIsNoDatabase() throws IOException {
    Files.writeString(folder.resolve("jobs.db"), "text ".repeat(100));
    assertThatThrownBy(this::open)
        .hasMessageContaining("jobs.db")
        .hasMessageContaining("not a database");
  }

  @Test
  void refusesASchemaFromALaterVersion() throws IOException {
    try (Database database = Database.open(folder.resolve("jobs.db"), JobStore.class)) {
      database.execute(
          "INSERT INTO flyway_schema_history (installed_rank, version, description, type, script,"
              + " installed_by, execution_time, success) VALUES (999, '999', 'later', 'SQL',"
              + " 'V999__later.sql', '', 1, 1)");
    }
    assertThatThrownBy(this::open).isInstanceOf(IOException.class).hasMessageContaining("999");
  }

  private JobStore open() throws IOException {
    return JobStore.open(folder.resolve("jobs.db"));
  }

  private static List<String> ids(List<JobSummary> jobs) {
    return jobs.stream().map(summary -> summary.job().id()).toList();
  }

  private static JobSummary summary(JobRef job, JobState state, long createTime) {
    return new JobSummary(job, "spark", true, state, createTime, 7, 8, 2);
  }

  private static SenderMark mark(long sequence, boolean last) {
    return new SenderMark("s", "w", sequence, last);
  }
}
