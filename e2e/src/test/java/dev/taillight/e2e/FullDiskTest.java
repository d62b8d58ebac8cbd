package dev.taillight.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Gated;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server on a small file system, which only its own process has mounted. */
class FullDiskTest {
  private static final String ON_SMALL_DISK =
      "mount -t tmpfs -o size=8m small \"$1\" && exec \"$0\" serve --data \"$1\" --port \"$2\"";

  private final String url = Checkout.freeUrl();

  @Test
  void writesAreRefusedWhileReadsGoOnAndResumeWithRoom(@TempDir Path folder, @TempDir Path gates)
      throws Exception {
    assumeTrue(
        System.getenv("CI") != null
            || Checkout.start(Map.of(), List.of("sh", "-c", "unshare --map-root-user --mount true"))
                    .status()
                == 0,
        "It needs Linux's user namespaces.");
    try (Program server =
        Checkout.start(
            Map.of(),
            List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                ON_SMALL_DISK,
                Checkout.ROOT.resolve("taillight").toString(),
                folder.toString(),
                Integer.toString(URI.create(url).getPort())))) {
      server.awaitOut("serving at");
      assertThat(write("before").statusCode()).isEqualTo(200);
      Path ballast = Path.of("/proc/" + server.handle().pid() + "/root" + folder, "ballast");
      assertThatThrownBy(() -> Files.write(ballast, new byte[8 << 20]))
          .hasMessageContaining("No space");

      HttpResponse<String> refusal = write("refused");

      assertThat(refusal.statusCode()).isEqualTo(503);
      assertThat(refusal.body()).contains("No space left", "free space");
      assertThat(insertIds()).containsExactly("before");
      Checkout.taillight(url, List.of("jobs")).succeeds();

      Files.createFile(gates.resolve("open-0"));
      Checkout.taillight(
              url,
              List.of(
                  "run",
                  "--engine",
                  "direct",
                  "--conf",
                  "direct.java.opts=-XX:TieredStopAtLevel=1",
                  "--class",
                  Gated.class.getName(),
                  Checkout.userJar(),
                  "--gates=" + gates,
                  "--lines=500"))
          .succeeds();

      Files.delete(ballast);

      assertThat(write("then").statusCode()).isEqualTo(200);
      assertThat(insertIds()).containsExactly("before", "then");
      server.awaitWhileAlive(() ->
          Checkout.taillight(url, List.of("logs", "\"round 0 line\""))
                  .succeeds()
                  .out()
                  .lines()
                  .count()
              == 501);
    }
  }

  private HttpResponse<String> write(String id) throws Exception {
    String body =
        "{'logName': 'projects/local/logs/app', 'resource': {'type': 'global'}, 'entries': [{'insertId': '%s', 'textPayload': '%s'}]}"
            .formatted(id, "x".repeat(20_000))
            .replace('\'', '"');
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create(url + "/v2/entries:write"))
                .version(HttpClient.Version.HTTP_1_1)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build(),
            HttpResponse.BodyHandlers.ofString());
  }

  private List<String> insertIds() {
    return Server.parse(
            Checkout.taillight(url, List.of("logs", "log_id(app)", "--format", "json"))
                .succeeds()
                .out())
        .findValuesAsText("insertId");
  }
}
