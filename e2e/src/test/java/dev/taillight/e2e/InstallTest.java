package dev.taillight.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.taillight.e2e.support.Browser;
import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import example.Failing;
import example.Gated;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive as a team installs it: with TLS and tokens, a job, a sign-in and a backup. */
class InstallTest {
  private static final String ADMIN = "the-administrators-token";

  @TempDir Path folder;
  private final String url = Checkout.freeUrl().replace("http:", "https:");

  @Test
  void itRunsFromAnywhereWithOnlyAJdk() throws Exception {
    Path home = unpack();
    makeCertificate();
    List<String> files = filesIn(home);
    assertThat(taillight("", "--version").succeeds().out())
        .isEqualTo(home.getFileName().toString().replace('-', ' ') + "\n");
    assertThat(completionsOf(home, "taillight tokens re")).isEqualTo("revoke");

    writePem(
        "other.pem",
        "PRIVATE KEY",
        KeyPairGenerator.getInstance("EC").generateKeyPair().getPrivate().getEncoded());
    assertThat(
            taillight(
                    ADMIN,
                    "serve",
                    "--data",
                    inFolder("data"),
                    "--tls-cert",
                    inFolder("cert.pem"),
                    "--tls-key",
                    inFolder("other.pem"))
                .failsInOneLine())
        .contains("not a certificate and its key");
    assertThat(folder.resolve("data")).doesNotExist();

    String id;
    String reader;
    try (Program _ = serve("data")) {
      String submitter =
          taillight(ADMIN, "tokens", "create", "ci", "--role", "submit").succeeds().out().strip();
      reader =
          taillight(ADMIN, "tokens", "create", "ann", "--role", "read").succeeds().out().strip();
      Files.createFile(folder.resolve("open-0"));
      id =
          taillight(
                  submitter,
                  "run",
                  "--workers",
                  "1",
                  "--conf",
                  "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1",
                  "--conf",
                  "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
                  "--class",
                  Gated.class.getName(),
                  Checkout.userJar(),
                  "--gates=" + folder,
                  "--jobName=gated")
              .succeeds()
              .jobId();
      Program halting =
          taillight(
              submitter,
              "run",
              "--engine",
              "direct",
              "--class",
              Failing.class.getName(),
              Checkout.userJar(),
              "--how=HALT");
      assertThat(halting.status()).as("%s", halting).isEqualTo(Failing.HALT_CODE);
      await()
          .untilAsserted(() ->
              assertThat(taillight(reader, "logs", "--step", "Break").succeeds().out())
                  .contains("last words"));
      signIn(id, reader);
      assertThat(taillight(reader, "backup", inFolder("no.zip")).failsInOneLine())
          .contains("role admin");
      assertThat(start(Map.of("TAILLIGHT_CA_FILE", ""), "jobs").failsInOneLine())
          .contains("is not trusted", "TAILLIGHT_CA_FILE");
      taillight(ADMIN, "backup", inFolder("my backup.zip")).succeeds();
    }

    taillight("", "restore", inFolder("my backup.zip"), "--data", inFolder("restored")).succeeds();
    try (Program _ = serve("restored")) {
      assertThat(taillight(reader, "logs", "--job", id, "--step", "Wait").succeeds().out())
          .containsOnlyOnce("round 0 line 0");
    }
    assertThat(filesIn(home)).as("nothing is written there").isEqualTo(files);
  }

  private void signIn(String job, String token) {
    try (Browser browser = new Browser()) {
      browser.page().navigate(url + "/jobs/" + job);
      Locator field = browser.page().getByLabel("Token");
      field.fill("wrong");
      field.press("Enter");
      assertThat(browser.page().getByRole(AriaRole.ALERT)).containsText("does not know this token");
      browser.check("sign-in");
      field.fill(token);
      field.press("Enter");
      assertThat(browser.page().getByRole(AriaRole.BANNER).first()).containsText("ann (read)");
      assertThat(browser.page().getByRole(AriaRole.MAIN)).containsText("JOB_STATE_DONE");
      browser.check("signed-in");
      browser.role(AriaRole.BUTTON, "Sign out").click();
      assertThat(field).isVisible();
    }
  }

  private Path unpack() throws IOException {
    Path place = Files.createDirectory(folder.resolve("my apps"));
    try (var archives =
        Files.newDirectoryStream(Checkout.ROOT.resolve("dist/target"), "*.tar.gz")) {
      Path archive = archives.iterator().next();
      Checkout.start(Map.of(), List.of("tar", "-xzf", archive.toString(), "-C", place.toString()))
          .succeeds();
      Path home = place.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
      Files.createSymbolicLink(
          folder.resolve("link"), folder.relativize(home.resolve("bin/taillight")));
      return home;
    }
  }

  private void makeCertificate() throws Exception {
    String password = "password";
    List<String> keytool =
        new ArrayList<>(
            List.of(Path.of(Checkout.javaCommand()).resolveSibling("keytool").toString()));
    keytool.addAll(
        List.of(
            "-genkeypair -alias a -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass"
                .split(" ")));
    keytool.addAll(List.of(password, "-keystore", inFolder("store.p12")));
    Checkout.start(Map.of(), keytool).succeeds();
    KeyStore store =
        KeyStore.getInstance(folder.resolve("store.p12").toFile(), password.toCharArray());
    writePem("cert.pem", "CERTIFICATE", store.getCertificate("a").getEncoded());
    writePem("key.pem", "PRIVATE KEY", store.getKey("a", password.toCharArray()).getEncoded());
  }

  private void writePem(String file, String kind, byte[] content) throws IOException {
    Files.writeString(
        folder.resolve(file),
        "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(content)));
  }

  private Program serve(String data) {
    Program server =
        taillight(
            ADMIN,
            "serve",
            "--data",
            inFolder(data),
            "--port",
            Integer.toString(URI.create(url).getPort()),
            "--tls-cert",
            inFolder("cert.pem"),
            "--tls-key",
            inFolder("key.pem"));
    server.awaitOut("serving at " + url);
    return server;
  }

  private static String completionsOf(Path home, String line) {
    String script =
        "source \"$0\"; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
            + " _complete_taillight; echo ${COMPREPLY[*]}";
    return Checkout.start(
            Map.of(),
            List.of(
                "bash",
                "-c",
                script,
                home.resolve("share/bash-completion/completions/taillight").toString(),
                line))
        .succeeds()
        .out()
        .strip();
  }

  private Program taillight(String token, String... arguments) {
    return start(Map.of("TAILLIGHT_TOKEN", token), arguments);
  }

  private Program start(Map<String, String> own, String... arguments) {
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "TAILLIGHT_URL",
                url,
                "TAILLIGHT_CA_FILE",
                inFolder("cert.pem"),
                "XDG_CACHE_HOME",
                inFolder("cache")));
    environment.putAll(own);
    return Checkout.start(
        environment, Stream.concat(Stream.of(inFolder("link")), Stream.of(arguments)).toList());
  }

  private String inFolder(String name) {
    return folder.resolve(name).toString();
  }

  private static List<String> filesIn(Path home) throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files.map(file -> file + " " + file.toFile().lastModified()).sorted().toList();
    }
  }
}
