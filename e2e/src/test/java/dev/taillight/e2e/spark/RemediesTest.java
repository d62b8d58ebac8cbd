package dev.taillight.e2e.spark;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.options.AriaRole;
import dev.taillight.e2e.support.Browser;
import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.QuickStart;
import dev.taillight.e2e.support.Server;
import example.Unlucky;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Remedies on executor processes. */
@Isolated
class RemediesTest {
  private static final String BURSTS =
      "while kill -STOP $0; do sleep 0.9; kill -CONT $0; sleep 0.1; done";

  @TempDir Path folder;

  @Test
  void aSlowExecutorIsReplacedAndOneThatDiesRaisesAFinding() throws IOException {
    try (Server server = Server.started(folder.resolve("data"));
        Program run =
            server.run(
                List.of("--workers", "3", "--conf", "spark.default.parallelism=9"),
                Unlucky.class,
                folder.toString(),
                "--slowWorkerPolicy=RESTART")) {
      String id = run.jobId();
      run.awaitWhileAlive(() -> processIds().size() == 3);
      try (Program _ =
          Checkout.start(Map.of(), List.of("bash", "-c", BURSTS, processIds().get(0)))) {
        run.awaitWhileAlive(() ->
            server
                .job(id)
                .path("remedies")
                .findValuesAsText("state")
                .equals(List.of("DONE", "DONE", "DONE")));
        run.awaitWhileAlive(() -> server.job(id).path("workers").size() == 4);
      }
      assertThat(server.job(id).path("recomputations")).isEmpty();
      Files.createFile(folder.resolve("go"));
      run.succeeds();

      JsonNode job = server.job(id);
      assertThat(job.path("remedies").findValuesAsText("action"))
          .startsWith("DRAIN", "REDO", "REPLACE");
      String slow = job.at("/remedies/0/worker").asText();
      assertThat(run.err())
          .contains("Slow worker " + slow + " detected and automatically remediated");
      assertThat(job.path("stragglers").findValuesAsText("worker")).doesNotContain(slow);
      assertThat(server.command("remedies", id).succeeds().out())
          .contains("REPLACE", "stood still");
      assertThat(server.command("stragglers", id).succeeds().out())
          .contains(
              "+RandomKey was lost after",
              "records may be lost or duplicated",
              "taillight remedies " + id);
      try (Browser browser = new Browser()) {
        browser.page().navigate(server.url() + "/jobs/" + id);
        assertThat(browser.role(AriaRole.REGION, "Findings")).containsText("lost or duplicated");
        browser.check("lost-output");
        browser
            .page()
            .navigate(server.url() + "/jobs/" + id + "?view=execution&graph=workers&stage=S0");
        assertThat(browser.page().locator(".remedy-mark").first()).isVisible();
        browser.check("remedies");
      }
    }
  }

  @Test
  void remediesAtRandomMomentsChangeNoOutput() {
    // A remedy is refused at a moment when it is unsafe, so no seed is sure to carry each one out.
    List<String> wanted = List.of("REDO DONE", "REPLACE DONE after a move");
    StringBuilder done = new StringBuilder();
    for (int seed = 1;
        seed < 10 && !wanted.stream().allMatch(done.toString()::contains);
        seed += 2) {
      done.append(twoExactRuns(seed));
    }
    assertThat(done).contains(wanted);
  }

  private static String twoExactRuns(int firstSeed) {
    try (Program runs =
        Checkout.start(
            QuickStart.sparkEnvironment(),
            List.of(
                Checkout.ROOT.resolve("bench/run").toString(),
                "exactness",
                "--seed",
                Integer.toString(firstSeed),
                "--runs",
                "2",
                "--clusters",
                "2"))) {
      runs.awaitOut(" is exact");
      assertThat(runs.succeeds().out()).contains("2 runs are exact");
      return runs.out();
    }
  }

  private List<String> processIds() {
    return Stream.of(folder.toFile().list())
        .filter(name -> name.startsWith("pid-"))
        .map(name -> name.substring(4))
        .toList();
  }
}
