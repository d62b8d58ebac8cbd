package dev.taillight.server.job;

import static dev.taillight.server.Sender.JOB;
import static dev.taillight.server.Sender.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Usage;
import dev.taillight.model.wire.Report;
import dev.taillight.query.Query;
import dev.taillight.server.Sender;
import dev.taillight.server.export.ExportSettings;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.DataFolder;
import dev.taillight.store.document.DocumentStore;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.job.JobStore;
import dev.taillight.store.job.JobSummary;
import dev.taillight.store.search.Question;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to jobs as the server's uptime passes, on real stores and a clock of our own. */
class JobLifeTest {
  private final AtomicLong uptime = new AtomicLong();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Sender driver = new Sender(JOB, "");

  private DataFolder folder;
  private JobStore store;
  private EntryStore entries;
  private Jobs jobs;
  private SilenceWatch silence;
  private ReportIntake intake;

  @BeforeEach
  void open(@TempDir Path data) throws IOException {
    folder = DataFolder.open(data);
    store = JobStore.open(folder.jobDatabase());
    entries = EntryStore.open(folder);
    restart();
  }

  @AfterEach
  void close() throws IOException {
    timer.shutdownNow();
    entries.close();
    store.close();
    folder.close();
  }

  @Test
  void aSilentDriversJobIsUnknownUntilItReturns() throws IOException {
    intake.take(driver.running());
    pass(100);
    intake.take(driver.at(START + 100_000).updates());
    pass(119);
    assertThat(summary().state()).isEqualTo(JobState.RUNNING);

    intake.take(new Sender(JOB, "worker").updates(Progress.of("a", 1, 1, "")));
    pass(1);
    assertThat(summary().state()).isEqualTo(JobState.UNKNOWN);
    assertThat(summary().endTime()).isEqualTo(START + 100_000);
    assertThat(store.directives(JOB.id()).ended()).isFalse();
    pass(500);
    assertThat(entries.count(Question.about(Query.parse("severity=WARNING \"state is unknown\""))))
        .isEqualTo(1);

    restart();
    intake.take(new Sender(JOB, "other").last());
    assertThat(summary().state()).isEqualTo(JobState.UNKNOWN);
    intake.take(driver.updates());
    assertThat(summary().state()).isEqualTo(JobState.RUNNING);
    assertThat(summary().endTime()).isZero();
  }

  @Test
  void theWaitStartsAgainWithTheServer() throws IOException {
    intake.take(driver.running());
    pass(119);
    restart();
    pass(119);
    assertThat(summary().state()).isEqualTo(JobState.RUNNING);
    pass(1);
    assertThat(summary().state()).isEqualTo(JobState.UNKNOWN);
  }

  @Test
  void endedJobsStayEndedAndLeaveMemory() throws IOException {
    intake.take(driver.running());
    for (int i = 0; i < 3 * Jobs.ENDED_IN_MEMORY; i++) {
      Sender other = new Sender(new JobRef("j" + i, "n", "p", "r"), "");
      intake.take(other.running());
      intake.take(other.last(Sender.status(JobState.DONE, START)));
    }
    assertThat(jobs.inMemory()).isEqualTo(Jobs.ENDED_IN_MEMORY + 1);
    pass(1000);
    assertThat(jobs.read("j0", TrackedJob::summary).state()).isEqualTo(JobState.DONE);
    assertThat(jobs.inMemory()).isEqualTo(Jobs.ENDED_IN_MEMORY);
  }

  @Test
  void whatIsFinalIsSavedAtOnceAndBringsAlongWhatWaited() throws IOException {
    Sender worker = new Sender(JOB, "w");
    KeyCounts counts = new KeyCounts("a", "Sum/Group", 5, 0, List.of(), false, 0, List.of());
    Report running = worker.updates(Progress.of("a", 1, 1, ""), counts);
    intake.take(driver.running());
    intake.take(running);
    assertThat(store.snapshot(JOB).all(Progress.class)).isEmpty();

    intake.take(worker.updates(ended("a")));
    restart();
    intake.take(running);
    assertThat(store.snapshot(JOB).all(KeyCounts.class)).containsExactly(counts);
    assertThat(
            jobs.<List<Progress>>read(JOB.id(), job -> job.snapshot().all(Progress.class).toList()))
        .containsExactly(ended("a"));

    KeyCounts late = new KeyCounts("a", "Sum/Group", 6, 0, List.of(), false, 0, List.of());
    intake.take(worker.updates(late));
    assertThat(store.snapshot(JOB).all(KeyCounts.class)).containsExactly(late);
  }

  @Test
  void whatWaitsIsSavedInTimeAtAStopAndAtTheEnd() throws IOException {
    Sender worker = new Sender(JOB, "w");
    intake.take(driver.running());
    Report first = worker.updates(Progress.of("a", 1, 1, ""));
    intake.take(first);
    intake.take(worker.updates(Progress.of("a", 2, 1, "")));
    intake.take(first);
    intake.take(driver.at(START + 10_000).updates());
    assertThat(store.snapshot(JOB).all(Progress.class))
        .extracting(Progress::elements)
        .containsExactly(2L);

    intake.take(worker.updates(Progress.of("a", 3, 1, "")));
    jobs.saveAll();
    assertThat(store.snapshot(JOB).all(Progress.class))
        .extracting(Progress::elements)
        .containsExactly(3L);

    intake.take(worker.updates(Progress.of("a", 4, 1, "")));
    intake.take(driver.updates(Sender.status(JobState.FAILED, START)));
    assertThat(store.snapshot(JOB).all(Progress.class))
        .extracting(Progress::elements)
        .containsExactly(4L);
  }

  @Test
  void eachOfManyReportsAtOnceIsOnDiskWhenItIsAnswered() throws Exception {
    intake.take(driver.running());
    List<Callable<Boolean>> workers = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      String name = "w" + i;
      workers.add(() -> {
        intake.take(new Sender(JOB, name).updates(ended(name)));
        return store.snapshot(JOB).find(Progress.class, name).isPresent();
      });
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(16)) {
      for (Future<Boolean> saved : threads.invokeAll(workers)) {
        assertThat(saved.get()).isTrue();
      }
    }
  }

  @Test
  void aWaitLeavesNothingBehind() {
    Waits waits = new Waits(timer);
    assertThat(waits.until("j", () -> 1, _ -> false, Duration.ZERO).join()).isEqualTo(1);
    assertThat(waits.until("j", () -> 2, _ -> true, Duration.ofHours(1)).join()).isEqualTo(2);
    assertThat(waits.checksOf("j")).isEmpty();
  }

  private static Progress ended(String workItem) {
    return new Progress(
        workItem,
        5,
        1,
        "",
        List.of(),
        Map.of(),
        Progress.Input.UNKNOWN,
        Progress.Timing.NONE,
        Usage.NONE,
        null,
        true);
  }

  /** As after a crash: what was left to wait is lost. */
  private void restart() throws IOException {
    jobs = new Jobs(store);
    JobLog log =
        new JobLog(
            new Routing(
                    DocumentStore.open(folder.settingsDatabase()),
                    entries,
                    ExportSettings.of(Map.of()),
                    Clock.fixed(Instant.ofEpochMilli(Sender.START), ZoneOffset.UTC))
                .router());
    silence = new SilenceWatch(store, jobs, log, uptime::get);
    intake = new ReportIntake(jobs, log, new JobControl(store, jobs, log, timer), silence);
  }

  private void pass(int seconds) {
    uptime.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
    silence.check();
  }

  private JobSummary summary() throws IOException {
    return store.summary(JOB.id()).orElseThrow();
  }
}
