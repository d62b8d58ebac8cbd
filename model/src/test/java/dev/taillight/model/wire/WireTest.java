package dev.taillight.model.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.taillight.model.job.BigQueryRead;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.HeldBack;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.JobStatus;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Recomputation;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.job.Sdk;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Stall;
import dev.taillight.model.job.Step;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Submission;
import dev.taillight.model.job.Usage;
import dev.taillight.model.job.UserMetric;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.job.WorkerHealth;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
  private static final JobRef JOB = new JobRef("2027-01-02_03_04_05-1", "words", "local", "local");

  @Test
  void everyKindOfUpdateSurvivesTheWire() throws IOException {
    Usage usage = new Usage(1, 2, 3, 4, 5, 6, 7, 8, 9);
    List<JobUpdate> updates =
        List.of(
            new Submission(
                1,
                "spark",
                "3.5",
                "2.77",
                true,
                List.of(new Step("A", "A", "", Step.Kind.READ, "", List.of())),
                Map.of("blank", ""),
                new LogLevels(LogLevel.WARN, Map.of("a.b", LogLevel.TRACE))),
            new JobStatus(JobState.RUNNING, 2, ""),
            new Stage("S1", List.of("A"), List.of(), 4, ExecutionState.RUNNING, 3, 0),
            new WorkItem("7", "S1", 0, 0, "executor-1", ExecutionState.FAILED, 3, 4),
            new Worker("executor-1", "host", 1, 2, 0, ""),
            new WorkerHealth("executor-1", usage, 2, 3, 4),
            new Progress(
                "7",
                10,
                20,
                "Use",
                List.of(new Progress.KeyTime("00ff", 1, 2, true, "k")),
                Map.of("Use", new Progress.StepWork(1, 2)),
                new Progress.Input(1, 2, 0.5, "a.gz"),
                new Progress.Timing(1, 2, 3, true, 4, 5),
                usage,
                new Stall(
                    "Use",
                    Stall.Phase.SETUP,
                    1,
                    true,
                    true,
                    "task",
                    2,
                    "A.b(A.java:1)",
                    "A.b(A.java:1)"),
                true),
            new KeyCounts(
                "7",
                "Group",
                9,
                90,
                List.of(new KeyCounts.Key("00ff", 8, 80, "", 1)),
                true,
                2,
                List.of(new KeyCounts.Part(1, 8, 80))),
            new UserMetric(
                "Read",
                "shop",
                "size",
                UserMetric.Kind.DISTRIBUTION,
                new UserMetric.Reading(9, 2, 4, 5),
                null,
                3),
            new HeldBack("executor-1", "", "a.b", HeldBack.Reason.THROTTLED, 5),
            new RemedyPolicy(RemedyPolicy.SlowWorkers.RESTART, 3, RemedyPolicy.Speculation.ON),
            new Remedy(Remedy.Action.DRAIN, "w", "", 5, 2.5, "Slow.", Remedy.State.REFUSED, "No."),
            new Recomputation("S1", List.of("Read"), 6, "Lost."),
            new Sdk(Sdk.Language.GO),
            new BigQueryRead("Read", "0a", "SELECT 1"),
            new Straggler(
                "7",
                "S1",
                "executor-1",
                "Group",
                Straggler.Cause.HOT_KEY,
                List.of(Straggler.Cause.SLOW_WORKER),
                5,
                true,
                6,
                7,
                1,
                2,
                new Straggler.HotKey("00ff", 0.8, 8, ""),
                Map.of("keyShare", 0.8),
                "slow",
                "re-key",
                "A.b(A.java:1)",
                true));
    Report report = new Report(JOB, "s", 1, "", 9, true, updates, List.of(), 0);

    assertThat(updates).hasSameSizeAs(JobUpdate.class.getPermittedSubclasses());
    assertThat(Wire.decode(Wire.encode(report), Report.class)).isEqualTo(report);
  }

  @Test
  void updatesWithFewerFieldsStillReadWhole() throws IOException {
    assertThat(
            update(
                "{'type':'progress','workItem':'7','elements':9,'activeMillis':20,'slowestKeys':[{'hash':'ab','millis':15}]}"))
        .isEqualTo(
            new Progress(
                "7",
                9,
                20,
                "",
                List.of(new Progress.KeyTime("ab", 15, 0, false, "")),
                Map.of(),
                Progress.Input.UNKNOWN,
                Progress.Timing.NONE,
                Usage.NONE,
                null,
                false));
    assertThat(
            update(
                "{'type':'keyCounts','workItem':'7','step':'G','total':9,'heaviest':[{'hash':'ab','count':8}]}"))
        .isEqualTo(
            new KeyCounts(
                "7",
                "G",
                9,
                0,
                List.of(new KeyCounts.Key("ab", 8, 0, "", 0)),
                false,
                0,
                List.of()));
    assertThat(
            update(
                "{'type':'straggler','workItem':'7','stage':'S1','worker':'w','cause':'UNDETERMINED','detectedTime':5,'elapsedMillis':6,'peerMillis':1,'evidence':'slow'}"))
        .isEqualTo(
            new Straggler(
                "7",
                "S1",
                "w",
                "",
                Straggler.Cause.UNDETERMINED,
                List.of(),
                5,
                false,
                6,
                0,
                1,
                0,
                null,
                Map.of(),
                "slow",
                "",
                "",
                false));
  }

  private static JobUpdate update(String json) throws IOException {
    return Wire.decode(json.replace('\'', '"').getBytes(UTF_8), JobUpdate.class);
  }

  @Property(seed = "1", tries = 200)
  void anyTextSurvivesTheWire(@ForAll String message, @ForAll String value) throws IOException {
    LogLine line =
        new LogLine(
            1,
            LogType.WORKER,
            Severity.INFO,
            message,
            "",
            "",
            "1",
            "",
            "",
            "",
            "",
            Map.of("key", value),
            null);

    LogLine earlier =
        LogLine.jobMessage(-7, Severity.ERROR, value).at(message, value, "1", message);
    Report report =
        new Report(JOB, "s", 1, "w", 9, false, List.of(), List.of(line, earlier, line), 0);

    assertThat(Wire.decode(Wire.encode(report), Report.class)).isEqualTo(report);
  }

  @Test
  void fieldsFromANewerSenderArePassedOver() throws IOException {
    byte[] json =
        "{\"type\":\"status\",\"state\":\"DONE\",\"time\":3,\"later\":[1]}".getBytes(UTF_8);

    assertThat(Wire.decode(json, JobUpdate.class)).isEqualTo(new JobStatus(JobState.DONE, 3, ""));
  }

  @Test
  void aLineNamesByNumberAndMayHaveMoreThanIsKnown() throws IOException {
    assertThat(
            linesOf(
                "[5,'a','','WORKER','INFO','','log',2,2,2,2,2],[2,'b','',0,1,2,2,3,2,2,2,2,{'k':'v'},[1],7]"))
        .extracting(LogLine::timeMicros, LogLine::logger, LogLine::thread, LogLine::mdc)
        .containsExactly(tuple(5L, "log", "", Map.of()), tuple(7L, "", "log", Map.of("k", "v")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "[]",
        "[5,'a','','WORKER','INFO','',3,2,2,2,2,2]",
        "[5,'a','','WORKER','LOUD','',2,2,2,2,2,2]",
        "[5,'a','','WORKER','INFO','',2,2,2,2,2,2,{'k':[]}]"
      })
  void whatIsNoLineIsRefused(String json) {
    assertThatThrownBy(() -> linesOf(json)).isInstanceOf(IOException.class);
  }

  @Test
  void tooManyLinesAreRefused() {
    assertThatThrownBy(() ->
            linesOf(
                "[5,'','','WORKER','INFO','',2,2,2,2,2,2]"
                    + ",[0,'','',0,1,2,2,2,2,2,2,2]".repeat(100_000)))
        .hasMessageContaining("100,000 lines");
  }

  private static List<LogLine> linesOf(String rows) throws IOException {
    String json = "{'job':{'id':'j'},'lines':[" + rows + "]}";
    return Wire.decode(json.replace('\'', '"').getBytes(UTF_8), Report.class).lines();
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "{}", "[", "{\"job\":{\"id\":\"../x\"}}"})
  void whatIsNoReportIsRefused(String json) {
    assertThatThrownBy(() -> Wire.decode(json.getBytes(UTF_8), Report.class))
        .isInstanceOf(IOException.class);
  }
}
