package dev.taillight.server.api;

import static dev.taillight.server.RunningServer.json;
import static dev.taillight.server.Sender.JOB;
import static dev.taillight.server.Sender.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.job.JobState;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.wire.Directives;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Wire;
import dev.taillight.model.wire.WorkerNames;
import dev.taillight.server.RunningServer;
import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DirectivesTest extends ServerFixture {
  private final Sender driver = new Sender(JOB, "");

  @Test
  void aLevelChangeIsMergedReachesWaitingWorkersAndLasts() throws Exception {
    // More calls than the server has threads, for a job that it does not know yet.
    List<CompletableFuture<Directives>> polls = Stream.generate(() -> poll(0)).limit(50).toList();
    server.report(driver.running());
    assertThat(polls).noneMatch(CompletableFuture::isDone);

    assertThat(levels("{'defaultLevel': 'debug', 'overrides': {'a.b': 'WARNING'}}").ok())
        .isEqualTo(json("{'defaultLevel': 'DEBUG', 'overrides': {'a.b': 'WARN', 'x.y': 'ERROR'}}"));
    LogLevels first =
        new LogLevels(LogLevel.DEBUG, Map.of("a.b", LogLevel.WARN, "x.y", LogLevel.ERROR));
    assertThat(polls.stream().map(CompletableFuture::join))
        .containsOnly(new Directives(1, first, false, false));

    levels("{'overrides': {'x.y': null}}").ok();
    levels("{}").ok();
    server.restart();
    assertThat(poll(1).join())
        .isEqualTo(
            new Directives(
                2, new LogLevels(LogLevel.DEBUG, Map.of("a.b", LogLevel.WARN)), false, false));
    assertThat(server.get("/api/jobs/job-1").ok().at("/levels/overrides"))
        .isEqualTo(json("{'a.b': 'WARN'}"));
    assertThat(server.entries("").findValuesAsText("textPayload"))
        .hasSize(2)
        .last()
        .asString()
        .contains("DEBUG", "{a.b=WARN}");
  }

  @Test
  void aBadLevelChangeSaysWhatIsWrong() {
    levels("{}").error(404, "NOT_FOUND");
    server.report(new Sender(JOB, "w").updates());
    assertThat(levels("{'defaultLevel': 'OFF'}").error(400, "FAILED_PRECONDITION")).contains("yet");

    server.report(driver.running());
    assertThat(levels("{'defaultLevel': 'loud'}").invalid()).contains("'loud'", "TRACE");
    assertThat(levels("{'default': 'INFO'}").invalid()).contains("'default'", "defaultLevel");
    assertThat(levels("{'overrides': ['a']}").invalid()).contains("'overrides'");
    assertThat(levels("{'overrides': {'': 'INFO'}}").invalid()).contains("logger's name");
    assertThat(levels("").invalid()).contains("JSON object");
    assertThat(
            levels("{'defaultLevel': '" + "x".repeat(1 << 20) + "'}")
                .error(413, "INVALID_ARGUMENT"))
        .contains("limit");

    server.report(driver.last(Sender.status(JobState.DONE, START)));
    assertThat(levels("{'defaultLevel': 'OFF'}").error(400, "FAILED_PRECONDITION"))
        .contains("no longer running");
    assertThat(poll(0).join().levels()).isNull();
  }

  @Test
  void aCancelOutlastsARestartAndAChangeOfLevels() throws Exception {
    server.report(driver.running());
    server
        .send(
            "PUT",
            "/v1b3/projects/%s/locations/%s/jobs/job-1".formatted(JOB.project(), JOB.region()),
            "{'requestedState': 'JOB_STATE_CANCELLED'}")
        .ok();
    levels("{'defaultLevel': 'debug'}").ok();
    server.restart();

    assertThat(server.call("POST", Protocol.REPORTS, Wire.encode(driver.updates())).join().body())
        .contains("\"cancel\":true");
  }

  @Test
  void aFinalStateEndsTheJobForItsWorkersAlsoAfterARestart() throws Exception {
    server.report(driver.running());
    CompletableFuture<Directives> waiting = poll(0);
    server.report(driver.updates(Sender.status(JobState.FAILED, START)));
    assertThat(waiting.join().ended()).isTrue();
    server.restart();
    assertThat(poll(0).join().ended()).isTrue();
  }

  @Test
  void aDrainWaitsForEachNamedWorkersLastReport() throws Exception {
    server.report(new Sender(JOB, "a").last());
    server.restart();
    CompletableFuture<WorkerNames> drain = drain("a", "b");
    assertThat(poll(0).join().ended()).isTrue();

    Sender b = new Sender(JOB, "b");
    server.report(b.lines(Sender.line("goodbye")));
    assertThat(drain).isNotDone();
    server.report(b.last());
    assertThat(drain.join().workers()).isEmpty();
  }

  @Test
  void aDrainNamesThoseThatNeverFinish() {
    CompletableFuture<WorkerNames> drain = drain("a", "gone");
    server.report(new Sender(JOB, "a").last());
    assertThat(drain.join().workers()).containsExactly("gone");
  }

  private RunningServer.Answer levels(String body) {
    return server.send("PUT", "/api/jobs/job-1/logLevels", body);
  }

  private CompletableFuture<Directives> poll(long seen) {
    return server
        .call("GET", Protocol.directives(JOB.id(), seen), new byte[0])
        .thenApply(answer -> decode(answer, Directives.class));
  }

  private CompletableFuture<WorkerNames> drain(String... workers) {
    return server
        .call("POST", Protocol.drain(JOB.id()), Wire.encode(new WorkerNames(List.of(workers))))
        .thenApply(answer -> decode(answer, WorkerNames.class));
  }

  private static <T> T decode(RunningServer.Answer answer, Class<T> type) {
    try {
      return Wire.decode(answer.ok().toString().getBytes(UTF_8), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
