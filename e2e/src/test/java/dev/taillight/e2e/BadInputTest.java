package dev.taillight.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Flooding;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake gets one line that names it, and a non-zero exit. */
class BadInputTest {
  @TempDir static Path folder;

  private static Server server;

  @BeforeAll
  static void startServer() {
    server = Server.started(folder.resolve("data"));
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void aMissingOrBrokenJar() throws IOException {
    assertThat(server.command("run", "nowhere.jar").failsInOneLine())
        .contains("no jar at nowhere.jar");
    assertThat(
            server
                .command("run", Files.writeString(folder.resolve("text.jar"), "text").toString())
                .failsInOneLine())
        .contains("cannot be read as a jar");
  }

  @Test
  void aMissingClass() {
    assertThat(server.command("run", Checkout.userJar()).failsInOneLine())
        .contains("no Main-Class", "--class");
    assertThat(
            server
                .command("run", "--class", "example.Nowhere", Checkout.userJar())
                .failsInOneLine())
        .contains("no class example.Nowhere");
    assertThat(
            server.command("run", "--class", "example.Gates", Checkout.userJar()).failsInOneLine())
        .contains("has no main(String[])");
  }

  @Test
  void anUnknownOption() {
    assertThat(server.command("run", "--wrokers", "2", Checkout.userJar()).failsInOneLine())
        .contains("--wrokers", "after its file");
    assertThat(server.run("direct", 1, Flooding.class, "--workers=2").failsInOneLine())
        .contains("before the jar");
    assertThat(server.run("spark", 1, Flooding.class, "--jobNmae=x").failsInOneLine())
        .contains("no option --jobNmae", "jobName");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--defaultSdkHarnessLogLevel=loud | Use one of OFF, ERROR, WARN, INFO, DEBUG, TRACE",
        "--sdkHarnessLogLevelOverrides={a:DEBUG} | not a JSON object of logger to level",
        "--workerLogLevelOverrides={\"a\":\"loud\"} | loud' is not a log level",
        "--workerLogQuota=-1 | 0 for no limit",
        "--workerLogQuota=many | many",
        "--slowWorkerPolicy=restart | --slowWorkerPolicy=restart is not known. Use one of",
        "--hostLogs={\"mail\":\"/var/log/mail\"} | Use system, docker, kubelet or nvidia-mps",
        "--taillightUrl=localhost:7117 | http://"
      })
  void aBadValueFailsBeforeSubmission(String option, String remedy) {
    Program run = server.run("direct", 1, Flooding.class, option);

    assertThat(run.failsInOneLine()).contains(remedy);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void aPortInUse() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());

      assertThat(server.command("serve", "--port", port).failsInOneLine()).contains(port, "--port");
      assertThat(server.command("demo", "--url", "http://127.0.0.1:" + port).failsInOneLine())
          .contains(port, "--url");
    }
  }

  @Test
  void anUnwritableDataFolder() throws IOException {
    Path belowAFile = Files.createFile(folder.resolve("file")).resolve("data");

    assertThat(
            server
                .command("serve", "--port", "0", "--data", belowAFile.toString())
                .failsInOneLine())
        .contains(belowAFile.toString(), "--data");
  }

  @Test
  void aMissingInput() {
    assertThat(server.command("demo", "--input", "nowhere.txt").failsInOneLine())
        .contains("nowhere.txt", "--input");
  }

  @ParameterizedTest
  @CsvSource({"11.0.22,11", "1.8.0_402,8"})
  void tooOldAJava(String version, String release) throws IOException {
    Path java = Files.createDirectories(folder.resolve(version + "/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

    Program old =
        Checkout.start(
            Map.of("JAVA_HOME", folder.resolve(version).toString()),
            List.of(Checkout.ROOT.resolve("taillight").toString(), "jobs"));

    assertThat(old.failsInOneLine()).contains("Java " + release + " is too old", "25");
  }
}
