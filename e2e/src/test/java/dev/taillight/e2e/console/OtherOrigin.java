package dev.taillight.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.sun.net.httpserver.HttpServer;
import dev.taillight.e2e.support.Browser;
import dev.taillight.e2e.support.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** What a page that another program serves on this machine can do to the server: nothing. */
final class OtherOrigin {
  private static final String READ =
      "url => fetch(url).then(answer => answer.text(), error => error.name)";

  /** The browser hides the answer to this, so only the stored entries tell what it did. */
  private static final String POST =
      """
      ([url, body]) => fetch(url, {method: "POST", mode: "no-cors", body}).then(() => {}, () => {})
      """;

  /** A form of plain text sends {@code NAME=VALUE}, so it can send any JSON with a '=' in it. */
  private static final String SUBMIT =
      """
      ([url, body]) => {
        const form = document.forms[0];
        [form[0].name, form[0].value] = body.split("=");
        form.action = url;
        form.submit();
      }
      """;

  private static final String FORM = "<form method=post enctype=text/plain><input></form>";
  private static final String ENTRY =
      """
      {"entries": [{"logName": "projects/local/logs/page", "resource": {"type": "global"}, "textPayload": "a=b"}]}\
      """;

  private OtherOrigin() {}

  static void canNeitherReadNorWrite(Server server, Browser browser) throws IOException {
    String jobs = server.url() + "/api/jobs";
    String write = server.url() + "/v2/entries:write";
    HttpServer site = siteOfTheForm();
    // A page of its own, since the refusals are errors in its console.
    try (Page page = browser.page().context().browser().newPage()) {
      // To a browser the first is the server's own site, and the second is not.
      for (String host : List.of("127.0.0.1", "localhost")) {
        page.navigate("http://" + host + ":" + site.getAddress().getPort());
        assertThat(page.evaluate(READ, jobs)).isEqualTo("TypeError");
        page.evaluate(POST, List.of(write, ENTRY));
        Response refusal =
            page.waitForResponse(
                answer -> answer.request().isNavigationRequest(),
                () -> page.evaluate(SUBMIT, List.of(write, ENTRY)));
        assertThat(refusal.status()).isEqualTo(403);
        page.waitForURL(write);
      }
    } finally {
      site.stop(0);
    }
    assertThat(server.count("log_id(page)")).isZero();

    // Only the origin was wrong: the console's own page may make the same calls.
    assertThat(browser.page().evaluate(READ, jobs)).asString().contains("\"jobs\"");
    browser.page().evaluate(POST, List.of(write, ENTRY));
    assertThat(server.count("log_id(page)")).isOne();
  }

  private static HttpServer siteOfTheForm() throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        call -> {
          try (call) {
            call.getResponseHeaders().set("Content-Type", "text/html");
            call.sendResponseHeaders(200, 0);
            call.getResponseBody().write(FORM.getBytes(UTF_8));
          }
        });
    site.start();
    return site;
  }
}
