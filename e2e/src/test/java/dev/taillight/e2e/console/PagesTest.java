package dev.taillight.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.taillight.analysis.error.KnownProblem;
import dev.taillight.e2e.support.Browser;
import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Gated;
import example.MarkedUp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagesTest {
  @TempDir Path folder;

  @Test
  void emptyPagesSayWhyGuidesExistAndOtherOriginsAreKeptOut() throws IOException {
    try (Server server = Server.started(folder.resolve("data"));
        Browser browser = new Browser()) {
      Map.of(
              "",
              "No jobs yet",
              "logs",
              "No entries yet",
              "errors",
              "No errors",
              "router",
              "Exclusions",
              "errors/local/none",
              "No such error group")
          .forEach((path, heading) -> {
            browser.page().navigate(server.url() + "/" + path);
            assertThat(browser.role(AriaRole.HEADING, heading)).isVisible();
            browser.check("empty-" + path.replace('/', '-'));
          });
      for (KnownProblem problem : KnownProblem.values()) {
        browser.page().navigate(server.url() + problem.guide());
        assertThat(browser.role(AriaRole.HEADING, problem.title())).isVisible();
      }
      OtherOrigin.canNeitherReadNorWrite(server, browser);
    }
  }

  @Test
  void aRunningJobsLevelsChangeAndItIsCancelled() {
    try (Server server = Server.started(folder.resolve("data"));
        Program run = server.run("direct", 1, Gated.class, "--gates=" + folder, "--jobName=gated");
        Browser browser = new Browser()) {
      browser.page().navigate(server.url() + "/jobs/" + run.jobId() + "?tab=worker");
      browser.role(AriaRole.BUTTON, "Log levels").click();
      browser.role(AriaRole.TEXTBOX, "Another package or class").fill("example");
      browser.check("levels");
      browser.page().keyboard().press("Enter");
      assertThat(browser.role(AriaRole.LISTBOX, "Log entries")).containsText("waiting");

      browser.role(AriaRole.LINK, "Jobs").click();
      browser.role(AriaRole.SEARCHBOX, "Search jobs").fill("GATED running");
      browser.check("jobs");
      browser.role(AriaRole.BUTTON, "Cancel gated").click();
      browser.role(AriaRole.BUTTON, "Cancel the job").click();
      assertThat(browser.role(AriaRole.HEADING, "No job matches")).isVisible();
      assertThat(server.job(run.jobId()).at("/job/state").asText()).isEqualTo("CANCELLED");
    }
  }

  @Test
  void markupAndBidiControlsStayText() throws IOException {
    Path gate = folder.resolve("gate");
    try (Server server = Server.started(folder.resolve("data"));
        Program run =
            Checkout.java(
                server.url(),
                "spark",
                List.of(
                    MarkedUp.class.getName(),
                    gate.toString(),
                    "--runner=TaillightSparkRunner",
                    "--sparkMaster=local[4]",
                    "--hotKeyLoggingEnabled"));
        Browser browser = new Browser()) {
      String job = "/jobs/" + run.jobId();
      browser.page().navigate(server.url() + job);
      assertThat(browser.role(AriaRole.REGION, "Findings"))
          .containsText(Pattern.compile("Hot key.*Key.*<img src=x"));
      Files.createFile(gate);
      assertThat(run.status()).isNotZero();
      String report =
          "/errors/local/"
              + Server.list(server.get("/api/errors").path("groups")).stream()
                  .filter(group -> group.path("title").asText().contains(MarkedUp.MARKUP))
                  .findFirst()
                  .orElseThrow()
                  .path("id")
                  .asText();
      String stage = server.job(run.jobId()).at("/stragglers/0/stage").asText();
      for (String path :
          List.of(
              job,
              job + "?tab=worker",
              job + "?tab=diagnostics",
              job + "?view=execution&graph=workers&stage=" + stage,
              "/logs?query=onerror",
              "/errors",
              report)) {
        assertThat(
                browser.page().navigate(server.url() + path).headerValue("Content-Security-Policy"))
            .startsWith("default-src 'self';");
        assertThat(browser.page().locator("main")).containsText(MarkedUp.MARKUP);
        assertThat(browser.page().locator("main img")).hasCount(0);
      }
      bidiControlsAreSpelledOut(server, browser);
    }
  }

  private static void bidiControlsAreSpelledOut(Server server, Browser browser) {
    String text = "paid\u202E001";
    server.post(
        "/v2/entries:write",
        Map.of(
            "logName", "projects/local/logs/bidi",
            "resource", Map.of("type", "dataflow_step", "labels", Map.of("step_id", text)),
            "entries",
                List.of(
                    Map.of("textPayload", text),
                    Map.of("textPayload", "plain", "resource", Map.of("type", "global")))));
    browser.page().navigate(server.url() + "/logs?query=log_id(bidi)");
    Locator matches = browser.role(AriaRole.STATUS, "Matching entries");
    assertThat(matches).hasText("2 entries");
    // What is shown is spelled out, and what is searched for is the step's true name.
    browser.role(AriaRole.REGION, "Step").getByText("paid\\u202e001").click();
    assertThat(matches).hasText("1 entry");
    browser.role(AriaRole.LISTBOX, "Log entries").getByRole(AriaRole.OPTION).click();
    assertThat(browser.role(AriaRole.REGION, "Log entry")).containsText("paid\\u202e001");
    assertThat(browser.page().locator("main")).not().containsText("\u202E");
    assertThat(browser.role(AriaRole.TEXTBOX, "Query")).containsText("paid•001");
  }
}
