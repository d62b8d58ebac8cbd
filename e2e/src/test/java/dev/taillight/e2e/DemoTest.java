package dev.taillight.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.e2e.console.DemoTour;
import dev.taillight.e2e.support.Browser;
import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Entry;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.QuickStart;
import dev.taillight.e2e.support.Server;
import dev.taillight.model.wire.PrivateFolders;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The demo on four executor processes, as a new user sees it. */
@Isolated
class DemoTest {
  private static final int LOVES = 432;

  @TempDir Path folder;

  @Test
  void countsWordsLogsByStepAndNamesTheHotKey() throws IOException {
    Map<String, Long> expected =
        new TreeMap<>(Map.of("love", 216L, "LOVE", 216L, "glove", 432L, "s", 432L, "naïve", 432L));
    // As Notepad saves it: a byte order mark, and CRLF.
    Path input =
        Files.writeString(
            folder.resolve("my text.txt"),
            "\uFEFF" + "love's glove, naïve\r\n\r\nLOVE's-glove; naïve!\r\n".repeat(LOVES / 2));

    try (Server server = new Server(folder.resolve("data"))) {
      String words;
      String skewed;
      try (Program demo =
          Checkout.taillight(
              QuickStart.sparkEnvironment(),
              List.of(
                  "demo",
                  "--url",
                  server.url(),
                  "--data",
                  folder.resolve("data").toString(),
                  "--input",
                  input.toString()))) {
        words = demo.jobId(0);
        skewed = demo.jobId(1);
        assertThat(demo.out()).contains(server.url() + "/jobs/" + words);
        assertThat(countsOf(demo)).isEqualTo(expected);
        checkHotKeyWhileRunning(server, demo, skewed);
        checkStagesAndWorkers(server, words);
        demo.awaitOut("Still serving");
        PrivateFolders.delete(outputOf(demo));
        assertThat(demo.err())
            .as("the server's message reaches the submitter")
            .containsOnlyOnce("cause HOT_KEY")
            .contains("detected and automatically remediated");
        assertThat(server.job(skewed).path("stragglers")).hasSize(1);
      }

      server.start();
      List<JsonNode> found =
          Server.list(
              Server.parse(
                  server
                      .command(
                          "logs",
                          "--job",
                          "word-count",
                          "--step",
                          "ExtractWords",
                          "--format",
                          "json")
                      .succeeds()
                      .out()));
      assertThat(found)
          .hasSize(LOVES)
          .extracting(json -> new Entry(json).message())
          .containsOnly("Found love");
      assertThat(found)
          .extracting(json -> new Entry(json).field("worker"))
          .contains("executor-0", "executor-1", "executor-2", "executor-3");
      assertThat(server.command("jobs").succeeds().out())
          .contains(words, "word-count", "skewed-orders", "DONE");
      assertThat(server.command("stragglers").succeeds().out())
          .containsOnlyOnce("HOT_KEY")
          .doesNotContain(words, "guest-checkout");
      assertThat(server.command("errors", "refunds").succeeds().out())
          .containsPattern("OPEN +4 .*NumberFormatException")
          .contains("in ParseAmount");
      checkConsole(server, words, skewed);
    }
  }

  private static void checkHotKeyWhileRunning(Server server, Program demo, String id) {
    demo.awaitWhileAlive(() -> !server.job(id).path("stragglers").isEmpty());
    JsonNode job = server.job(id);

    assertThat(job.at("/job/state").asText()).isEqualTo("RUNNING");
    assertThat(Server.list(job.path("stragglers")))
        .singleElement()
        .satisfies(straggler -> {
          assertThat(straggler.path("running").asBoolean()).isTrue();
          assertThat(straggler.path("cause").asText()).isEqualTo("HOT_KEY");
          assertThat(straggler.path("step").asText()).isEqualTo("GroupByCustomer");
          assertThat(straggler.at("/hotKey/share").asDouble()).isCloseTo(0.8, within(0.03));
        });
    assertThat(job.at("/stages/1/elements").asLong())
        .as("live progress inside the key")
        .isBetween(4001L, 19_999L);
  }

  private static void checkStagesAndWorkers(Server server, String id) {
    JsonNode job = server.job(id);

    assertThat(job.path("stragglers")).isEmpty();
    assertThat(job.path("workers").findValuesAsText("name")).hasSize(4);
    assertThat(job.at("/stages/0/name").asText())
        .startsWith("ReadLines/Read+ExtractWords+CountWords/");
    assertThat(job.at("/stages/0/elements").asLong()).isEqualTo(3 * LOVES / 2);
    assertThat(job.at("/stages/1/name").asText()).contains("+FormatCounts/Map+");
    assertThat(job.at("/stages/2/name").asText())
        .as("a cached step does not run again")
        .doesNotContain("FormatCounts");
  }

  private static void checkConsole(Server server, String words, String skewed) throws IOException {
    try (Browser browser = new Browser()) {
      DemoTour tour = new DemoTour(server, browser);
      JsonNode straggler = server.job(skewed).at("/stragglers/0");
      tour.readAStepsLogs(LOVES);
      tour.findAllOfAJobsLogs(words);
      tour.viewStragglersByStageAndByWorker(
          straggler.path("stage").asText(), straggler.path("worker").asText());
      tour.seeWhyAJobFailed();
      tour.followAGuideAndMuteAnError();
      tour.excludeNoiseAndShortenRetention();
    }
  }

  private static Path outputOf(Program demo) {
    Matcher place = Pattern.compile("The word counts are in (.*)/counts-").matcher(demo.out());
    assertThat(place.find()).isTrue();
    return Path.of(place.group(1));
  }

  private static Map<String, Long> countsOf(Program demo) throws IOException {
    Map<String, Long> counts = new TreeMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(outputOf(demo), "counts-*")) {
      for (Path file : files) {
        Files.readAllLines(file)
            .forEach(line ->
                counts.merge(line.split(": ")[0], Long.valueOf(line.split(": ")[1]), Long::sum));
      }
    }
    return counts;
  }
}
