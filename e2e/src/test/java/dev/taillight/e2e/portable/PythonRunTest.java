package dev.taillight.e2e.portable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Entry;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code taillight run} with a Python file, on executor processes. */
class PythonRunTest {
  @TempDir Path folder;

  @Test
  void eachLoveIsLoggedUnderItsStepAndTheCountsAreRight() throws IOException {
    Path input =
        Files.writeString(folder.resolve("my text.txt"), "love, Love's glove\n".repeat(300));
    try (Server server = Server.started(folder.resolve("data"));
        Program run =
            server.runPython(
                Python.program(),
                2,
                Python.WORD_COUNT,
                "--input=" + input,
                "--output=" + folder.resolve("counts"))) {
      String id = run.succeeds().jobId();

      assertThat(run.out()).contains(server.url() + "/jobs/" + id);
      assertThat(run.err()).containsOnlyOnce("JOB_STATE_DONE").doesNotContain("WARNING: ");
      assertThat(server.entries(id, "worker"))
          .filteredOn(entry -> entry.message().equals("Found : love"))
          .hasSize(300)
          .extracting(Entry::step, entry -> entry.field("worker"))
          .containsOnly(tuple("ExtractWords", "executor-0"), tuple("ExtractWords", "executor-1"));
      try (var files = Files.newDirectoryStream(folder, "counts-*")) {
        StringBuilder counts = new StringBuilder();
        for (Path file : files) {
          counts.append(Files.readString(file));
        }
        assertThat(counts.toString().lines())
            .containsExactlyInAnyOrder("love: 300", "Love's: 300", "glove: 300");
      }
      JsonNode job = server.job(id);
      assertThat(job.path("stragglers")).as("a harness's start is no work item's time").isEmpty();
      assertThat(server.count("severity>=ERROR")).isZero();
      assertThat(job.at("/job/name").asText()).isEqualTo("wordcount");
      assertThat(Server.list(job.path("steps")))
          .filteredOn(step -> step.path("parent").asText().isEmpty())
          .extracting(step -> step.path("id").asText())
          .containsExactly(
              "ReadLines", "Spread", "ExtractWords", "CountWords", "FormatCounts", "WriteCounts");
      assertThat(job.path("stages").findValuesAsText("name"))
          .anyMatch(name -> name.contains("Spread+ExtractWords+CountWords/"));
      assertThat(job.at("/stepTotals/ExtractWords/elements").asLong()).isEqualTo(300);
      assertThat(job.at("/stepTotals/ReadLines~1Read/elements").asLong()).isEqualTo(300);
    }
  }

  @Test
  void everyWayOfLoggingIsKeptAndNoLineOfABurstIsLost() throws IOException {
    Path gate = folder.resolve("gate");
    Path sources = Files.createDirectory(folder.resolve("shop_extra-1"));
    Files.writeString(sources.resolve("shop_extra.py"), "WORD = 'native'\n");
    Files.writeString(
        sources.resolve("setup.py"),
        """
        import setuptools
        setuptools.setup(name='shop_extra', version='1', py_modules=['shop_extra'])
        """);
    Path extra = folder.resolve("shop_extra-1.tar.gz");
    Checkout.start(
            Map.of(),
            List.of("tar", "-czf", extra.toString(), "-C", folder.toString(), "shop_extra-1"))
        .succeeds();
    try (Server server = Server.started(folder.resolve("data"));
        Program run =
            server.runPython(
                Python.program(),
                1,
                Python.script("talkative.py"),
                gate.toString(),
                "--default_sdk_harness_log_level=WARNING",
                "--sdk_harness_log_level_overrides={\"shop.verbose\":\"DEBUG\"}",
                "--worker_log_quota=0",
                "--project=shop",
                "--extra_package=" + extra,
                "--database_password=correct-horse")) {
      String id = run.jobId();
      run.awaitWhileAlive(() -> server.count("jsonPayload.message=\"burst 49999\"") == 1);
      assertThat(run.commandLines())
          .anyMatch(line -> line.contains("talkative.py"))
          .noneMatch(line -> line.contains("correct-horse"));
      assertThat(server.count("\"late debug\"")).isZero();
      server.command("levels", id, "shop.late=debug").succeeds();
      run.awaitWhileAlive(() -> server.count("\"late debug\"") > 0);
      Files.createFile(gate);
      run.succeeds();

      List<Entry> lines = server.entries(id, "worker");
      assertThat(lines)
          .filteredOn(entry -> entry.step().equals("Burst"))
          .extracting(Entry::message)
          .containsExactlyElementsOf(
              IntStream.range(0, 50_000).mapToObj(number -> "burst " + number).toList());
      List<Entry> talk = lines.stream().filter(entry -> entry.step().equals("Talk")).toList();
      assertThat(talk)
          .extracting(entry -> entry.message().lines().findFirst().orElseThrow(), Entry::severity)
          .containsExactly(
              tuple("critical", "CRITICAL"),
              tuple("between warning and error", "WARNING"),
              tuple("verbose debug", "DEBUG"),
              tuple("printed in parts", "INFO"),
              tuple("to standard error", "ERROR"),
              tuple("with a trace", "ERROR"),
              tuple("Traceback (most recent call last):", "ERROR"),
              tuple("after logging.config, with [redacted]", "WARNING"));
      Entry traced = talk.get(5);
      assertThat(traced.field("exception")).contains("in talk", "ValueError: invalid literal");
      assertThat(traced.field("logger")).matches(".*/talkative.py:\\d+");
      assertThat(traced.field("thread")).startsWith("Thread-");
      assertThat(server.workItems(id, traced.field("stage")))
          .extracting(item -> item.path("id").asText())
          .contains(traced.field("work"));
      assertThat(lines).extracting(Entry::message).contains("native");
      assertThat(server.messages(id, "worker-startup"))
          .anyMatch(message -> message.startsWith("Starting the SDK harness"));
      assertThat(server.count("correct-horse")).isZero();
      assertThat(server.job(id).at("/job/project").asText()).isEqualTo("shop");
      assertThat(server.job(id).at("/stepTotals/Create/elements").asLong()).isEqualTo(2);
      assertThat(server.job(id).at("/metrics/0").toString())
          .contains("\"Talk\"", "\"talks\"", ":7");
    }
  }

  @Test
  void aPythonWithoutBeamIsRefusedInOneLine() {
    Path bare = folder.resolve("bare");
    Python.start("-m", "venv", "--without-pip", bare.toString()).succeeds();

    assertThat(
            new Server(folder)
                .runPython(bare.resolve("bin/python").toString(), 1, Python.WORD_COUNT)
                .failsInOneLine())
        .contains("has no apache_beam", "--python");
  }
}
