package dev.taillight.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.server.RunningServer;
import dev.taillight.server.ServerFixture;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ConsoleFilesTest extends ServerFixture {
  @Test
  void eachPageIsTheConsoleUnderAStrictPolicy() {
    for (String path : List.of("/", "/jobs/any-id", "/logs?query=a%20b")) {
      RunningServer.Answer page = server.get(path);
      assertThat(page.body()).contains("<title>Taillight</title>");
      assertThat(page.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/html");
      assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
          .contains("default-src 'self';", "img-src 'self' data:")
          .doesNotContain("unsafe");
    }
  }

  @Test
  void thePagesScriptIsServed() {
    Matcher script = Pattern.compile("src=\"(/assets/[^\"]+)\"").matcher(server.get("/").body());
    assertThat(script.find()).isTrue();
    RunningServer.Answer answer = server.get(script.group(1));
    assertThat(answer.status()).isEqualTo(200);
    assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).contains("javascript");
  }

  @Test
  void whatIsNotThereIsAnErrorInGooglesShape() {
    assertThat(server.get("/api/nothing").error(404, "NOT_FOUND")).contains("GET /api/nothing");
    assertThat(server.get("/assets/nothing.js").status()).isEqualTo(404);
    assertThat(server.send("DELETE", "/api/jobs", "").error(405, "UNIMPLEMENTED"))
        .contains("method");
  }
}
