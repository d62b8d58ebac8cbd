package dev.taillight.worker.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Credentials;
import dev.taillight.model.wire.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutboxTest {
  static final JobRef JOB = new JobRef("job", "job", "local", "local");

  private static final Duration WAIT = Duration.ofSeconds(10);

  @TempDir Path temporary;

  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private RecordingServer server;
  private Path spool;

  @BeforeEach
  void startServer() throws IOException {
    server = new RecordingServer();
    spool = temporary.resolve("spool");
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void linesArriveInOrderAndTheLastReportSaysSo() {
    Outbox outbox = start(Outbox.Limits.DEFAULT);
    numbers(0, 30_000).forEach(number -> outbox.add(line(number)));
    outbox.close(WAIT);

    assertThat(server.messages()).isEqualTo(numbers(0, 30_000));
    assertThat(server.reports()).extracting(Report::last).containsOnlyOnce(true).endsWith(true);
    assertThat(warnings).isEmpty();
  }

  @Test
  void whileTheServerIsAwayReportsWaitOnDiskAndThenArriveOnce() {
    server.answer(report -> 503);
    Outbox outbox = start(Outbox.Limits.DEFAULT);
    numbers(0, 100).forEach(number -> outbox.add(line(number)));
    await().until(() -> spooledBytes() > 0);
    numbers(100, 200).forEach(number -> outbox.add(line(number)));

    server.answer(report -> 204);
    await().until(() -> !outbox.isServerAway());
    outbox.close(WAIT);

    assertThat(server.messages()).isEqualTo(numbers(0, 200));
    assertThat(spool).isEmptyDirectory();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("No Taillight server answers at " + server.url());
  }

  @Test
  void whatAnEndedSenderLeftIsDeliveredByTheNext() {
    server.answer(report -> 503);
    Outbox gone = start(Outbox.Limits.DEFAULT);
    gone.add(line("left behind"));
    gone.close(WAIT);

    server.answer(report -> 204);
    start(Outbox.Limits.DEFAULT).close(WAIT);

    await().untilAsserted(() -> assertThat(server.messages()).containsExactly("left behind"));
    await().untilAsserted(() -> assertThat(spool).isEmptyDirectory());
  }

  @Test
  void theSpoolIsBoundedAndEveryLineIsDeliveredOrCounted() throws IOException {
    server.answer(report -> 503);
    Outbox outbox = start(new Outbox.Limits(1 << 20, 10_000, 20_000));
    for (int batch = 0; batch < 20; batch++) {
      numbers(0, 100).forEach(number -> outbox.add(line(number)));
      outbox.flush(WAIT);
    }
    assertThat(spooledBytes()).isBetween(1L, 20_000L);

    server.answer(report -> 204);
    await().until(() -> !outbox.isServerAway());
    outbox.close(WAIT);

    assertThat(server.dropped()).isPositive().isEqualTo(2000 - server.messages().size());
  }

  @Test
  void aFullQueueDropsAndCounts() {
    Outbox outbox = outbox(new Outbox.Limits(10_000, 1 << 20, 1 << 20));
    numbers(0, 1000).forEach(number -> outbox.add(line(number)));
    outbox.start(() -> {});
    outbox.close(WAIT);

    assertThat(server.dropped()).isPositive().isEqualTo(1000 - server.messages().size());
  }

  @Test
  void aRefusedReportIsCountedAndDoesNotBlockTheNext() {
    server.answer(report ->
        report.lines().stream().anyMatch(line -> line.message().equals("bad")) ? 400 : 204);
    Outbox outbox = start(Outbox.Limits.DEFAULT);
    outbox.add(line("bad"));
    outbox.flush(WAIT);
    outbox.add(line("good"));
    outbox.close(WAIT);

    assertThat(server.messages()).containsExactly("good");
    assertThat(server.dropped()).isEqualTo(1);
  }

  @Test
  void aStalledServerStallsNeitherALogCallNorTheClose() {
    CompletableFuture<Integer> never = new CompletableFuture<>();
    server.answer(report -> never.join());
    Outbox outbox = start(Outbox.Limits.DEFAULT);
    numbers(0, 1000).forEach(number -> outbox.add(line(number)));
    outbox.close(Duration.ofMillis(100));

    assertThat(spooledBytes()).isPositive();
    assertThat(warnings).hasSize(1);
    never.complete(503);
  }

  @Test
  void aMissingTokenIsNamed() {
    server.answer(report -> 401);
    start(Outbox.Limits.DEFAULT).close(WAIT);

    assertThat(warnings).singleElement().asString().contains("wants a token", "TAILLIGHT_TOKEN");
  }

  @Test
  void errorsAreNumberedAcrossReports() {
    Outbox outbox = start(Outbox.Limits.DEFAULT);
    LogLine error = LogLine.notice(1, LogType.WORKER, LogPurpose.SYSTEM, Severity.ERROR, "error");
    List.of(error, line("info"), error).forEach(outbox::add);
    outbox.flush(WAIT);
    outbox.close(WAIT);

    assertThat(server.reports()).extracting(Report::nextError).startsWith(1L).endsWith(3L);
  }

  private Outbox outbox(Outbox.Limits limits) {
    return new Outbox(
        JOB,
        "worker",
        new ServerClient(server.url(), Credentials.NONE),
        List.of(),
        warnings::add,
        spool,
        limits);
  }

  private Outbox start(Outbox.Limits limits) {
    Outbox outbox = outbox(limits);
    outbox.start(() -> {});
    return outbox;
  }

  private long spooledBytes() {
    try (Stream<Path> files = Files.walk(temporary)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    } catch (IOException | UncheckedIOException e) {
      return spooledBytes(); // A file was renamed under the walk.
    }
  }

  private static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  private static LogLine line(String message) {
    return LogLine.notice(1, LogType.WORKER, LogPurpose.SYSTEM, Severity.INFO, message);
  }
}
