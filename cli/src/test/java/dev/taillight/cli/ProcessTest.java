package dev.taillight.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.client.Refusal;
import dev.taillight.model.wire.Credentials;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows: signals, pipes, the environment and the classes it loads. */
@Timeout(180)
class ProcessTest {
  private static final String TOKEN = "secret";

  private final List<Process> started = new ArrayList<>();
  private final Map<String, String> environment =
      new HashMap<>(Map.of("TAILLIGHT_TOKEN", TOKEN, "LC_ALL", "C"));

  @TempDir Path folder;

  @AfterEach
  void endProcesses() throws InterruptedException {
    for (Process process : started) {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void whatWasAcknowledgedSurvivesAKillAndSigtermIsQuiet() throws Exception {
    environment.put("XDG_DATA_HOME", folder.toString());
    Process killed = start("serve", "--port", "0");
    SampleJobs.reportTo(urlOf(killed), TOKEN, System.currentTimeMillis());
    killed.destroyForcibly().waitFor();

    Process server =
        start("serve", "--port", "0", "--data", folder.resolve("taillight").toString());
    String url = urlOf(server);
    environment.put("TAILLIGHT_URL", url);
    assertThat(finish(start("logs", "--job", "old")).lines())
        .hasSize(1 + SampleJobs.OLD_LINES)
        .last()
        .asString()
        .endsWith("line 2499 é");
    assertThat(Files.readString(classLog(started.size() - 1)))
        .contains("dev.taillight.cli.inspect.LogSearch")
        .doesNotContain("com.linecorp.", "com.google.protobuf.", "dev.taillight.store.");
    assertThat(
            finish(
                    start(
                        "serve",
                        "--port",
                        "" + URI.create(url).getPort(),
                        "--data",
                        folder.resolve("other").toString()))
                .failure())
        .contains("is in use");

    Process head = start("logs");
    head.getInputStream().close();
    assertThat(head.getErrorStream()).isEmpty();
    assertThat(head.waitFor()).isZero();

    environment.remove("TAILLIGHT_TOKEN");
    assertThat(finish(start("logs")).failure()).contains("TAILLIGHT_TOKEN");
    assertThatThrownBy(new ApiClient(url, new Credentials("wrong", ""))::isAnswering)
        .isInstanceOf(Refusal.class);

    server.toHandle().destroy();
    assertThat(finish(server).err()).isEmpty();
    // SQLite removes this file when it is closed in good order.
    assertThat(folder.resolve("taillight/jobs/jobs.db-wal")).doesNotExist();
  }

  private Process start(String... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            // The launcher passes these two. Without them the JVM warns on standard error.
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-Xlog:class+load:file=" + classLog(started.size()) + "::filecount=0",
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    builder.command().addAll(List.of(args));
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    started.add(process);
    return process;
  }

  private Path classLog(int number) {
    return folder.resolve("classes-" + number + ".log");
  }

  private static String urlOf(Process server) throws IOException {
    String line = server.inputReader(UTF_8).readLine();
    assertThat(line).startsWith("Taillight is serving at http://127.0.0.1:");
    return line.substring(line.indexOf("http"));
  }

  private static Outcome finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, err);
  }
}
