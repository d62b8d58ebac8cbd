package dev.taillight.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.sun.net.httpserver.HttpServer;
import dev.taillight.e2e.support.Browser;
import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Warehouse;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BigQueryJobsTest {
  private static String answerFor(String jobId) {
    return """
    {"jobReference": {"projectId": "shop", "jobId": "%s", "location": "EU"}, "status": {"state": "DONE"},
     "configuration": {"query": {"query": "SELECT 1"}},
     "statistics": {"startTime": "1000", "endTime": "43000", "query": {"totalBytesProcessed": "77"}}}
    """
        .formatted(jobId);
  }

  @Test
  void theRunTellsOfItsJobsAndBigQueryIsAskedOnlyOnceConfirmed(@TempDir Path folder)
      throws Exception {
    List<String> asked = new CopyOnWriteArrayList<>();
    HttpServer bigQuery = standIn(asked);
    try (Server server =
            Server.started(
                folder.resolve("data"),
                Map.of("BIGQUERY_EMULATOR_HOST", "127.0.0.1:" + bigQuery.getAddress().getPort()));
        Program run = runWarehouse(server, folder);
        Browser browser = new Browser()) {
      String id = run.succeeds().jobId();
      JsonNode jobs = server.get("/api/jobs/" + id + "/bigQueryJobs").path("jobs");
      assertThat(jobs.findValuesAsText("type"))
          .startsWith("QUERY", "EXTRACT", "LOAD")
          .endsWith("COPY");
      assertThat(jobs.findValuesAsText("state")).containsOnly("SUCCEEDED");
      assertThat(jobs.at("/0/step").asText()).isEqualTo("ReadOrders");
      assertThat(run.out()).contains("The query is " + jobs.at("/0/query").asText() + "\n");

      browser.page().navigate(server.url() + "/jobs/" + id);
      browser.role(AriaRole.TAB, "BigQuery jobs").click();
      Locator table = browser.role(AriaRole.TABLE, "BigQuery jobs");
      Browser.within(table, AriaRole.BUTTON, "Command line").first().click();
      assertThat(browser.role(AriaRole.DIALOG, "Command line"))
          .containsText("gcloud alpha bq jobs describe " + jobs.at("/0/id").asText());
      browser.page().keyboard().press("Escape");
      browser.role(AriaRole.COMBOBOX, "Location").fill("EU");
      browser.role(AriaRole.BUTTON, "Load BigQuery jobs").click();
      assertThat(asked).isEmpty();
      browser.role(AriaRole.BUTTON, "Load").click();
      assertThat(table).containsText("totalBytesProcessed=77");
      assertThat(asked)
          .isNotEmpty()
          .allMatch(call ->
              call.contains("/projects/shop/jobs/beam_bq_job_") && call.contains("location=EU"));
      browser.check("bigquery-jobs");
      browser.role(AriaRole.BUTTON, "View query").click();
      assertThat(browser.role(AriaRole.DIALOG, "View query")).containsText("SELECT 1");
    } finally {
      bigQuery.stop(0);
    }
  }

  private static Program runWarehouse(Server server, Path folder) {
    return Checkout.start(
        Map.of("TAILLIGHT_URL", server.url()),
        List.of(
            Checkout.javaCommand(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path")
                + File.pathSeparator
                + Checkout.classPath("direct"),
            Warehouse.class.getName(),
            "--runner=TaillightDirectRunner",
            "--project=shop",
            "--tempLocation=" + folder.resolve("temp"),
            "--credentialFactoryClass=org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory"));
  }

  /** It knows only the query's job. */
  private static HttpServer standIn(List<String> asked) throws IOException {
    HttpServer http =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext(
        "/",
        call -> {
          try (call) {
            String id = call.getRequestURI().getPath().replaceFirst(".*/", "");
            asked.add(call.getRequestURI().toString());
            call.getResponseHeaders().set("Content-Type", "application/json");
            call.sendResponseHeaders(id.contains("QUERY") ? 200 : 404, 0);
            call.getResponseBody()
                .write(
                    (id.contains("QUERY") ? answerFor(id) : "{\"error\": {\"code\": 404}}")
                        .getBytes(UTF_8));
          }
        });
    http.start();
    return http;
  }
}
