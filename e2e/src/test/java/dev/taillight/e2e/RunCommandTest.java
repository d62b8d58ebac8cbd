package dev.taillight.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import dev.taillight.e2e.support.Server;
import example.Failing;
import example.Gated;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code taillight run} with no server of the user's: what it starts, and that it leaves nothing.
 */
class RunCommandTest {
  @TempDir Path folder;

  @Test
  void aJarCompiledAgainstTheClassPathRunsAndItsJobCanBeReopened() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Own.java"),
            """
            import org.apache.beam.sdk.*;
            import org.apache.beam.sdk.options.*;
            import org.apache.beam.sdk.transforms.*;

            public class Own extends DoFn<String, Void> {
              @ProcessElement
              public void process(@Element String name) {
                org.slf4j.LoggerFactory.getLogger(Own.class).info("Hello, {}", name);
              }

              void main(String[] arguments) {
                Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).create());
                pipeline.apply(Create.of("world")).apply("Greet", ParDo.of(new Own()));
                pipeline.run();
              }
            }
            """);
    Path classes = folder.resolve("classes");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    Checkout.classPath("spark"),
                    "-d",
                    classes.toString(),
                    source.toString()))
        .isZero();
    Path jar = Checkout.pack(classes, "", folder.resolve("own.jar"));

    try (Server server = new Server(folder.resolve("data"));
        Program run =
            server.command(
                "run",
                "--data",
                folder.resolve("data").toString(),
                "--workers",
                "1",
                "--class",
                "Own",
                jar.toString(),
                "--project=shop",
                "--region=eu")) {
      List<ProcessHandle> started = executorsOf(run, 1);
      run.succeeds();
      assertGone(started);
      assertThat(run.err())
          .contains(
              "To reopen the job, run  taillight serve --data",
              server.url() + "/jobs/" + run.jobId())
          .doesNotContain("WARN", "ERROR");

      server.start();
      assertThat(server.job(run.jobId()).at("/job/state").asText()).isEqualTo("DONE");
      assertThat(server.entries(run.jobId(), "worker"))
          .singleElement()
          .satisfies(entry -> {
            assertThat(List.of(entry.message(), entry.step(), entry.field("worker")))
                .containsExactly("Hello, world", "Greet", "executor-0");
            assertThat(entry.json().path("logName").asText())
                .isEqualTo("projects/shop/logs/dataflow.googleapis.com%2Fworker");
            assertThat(entry.json().at("/resource/labels/region").asText()).isEqualTo("eu");
          });
    }
  }

  @Test
  void theStockRunnerIsLeftAloneAndItsFailureLeavesNoProcess() {
    try (Server server = new Server(folder);
        Program run = server.run("spark", 1, Failing.class, "--runner=SparkRunner")) {
      List<ProcessHandle> started = executorsOf(run, 1);

      assertThat(run.status()).isEqualTo(1);
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).contains(Failing.MESSAGE);
      assertGone(started);
    }
  }

  @Test
  void noProcessShowsASecretAndCtrlCCancelsTheJobAndLeavesNoProcess() throws IOException {
    String password = "correct \"horse\" \\n\n#";
    try (Server server = new Server(folder.resolve("data"));
        Program run =
            server.run(
                List.of("--workers", "2", "--data", folder.resolve("data").toString()),
                Gated.class,
                "--gates=" + folder,
                "--dbPassword=" + password)) {
      String id = run.jobId();
      run.awaitWhileAlive(() -> server.messages(id, "worker").contains("round 0 line 0"));
      List<ProcessHandle> started = executorsOf(run, 2);
      assertThat(Files.readString(folder.resolve("password"))).isEqualTo(password);
      assertThat(run.commandLines())
          .hasSizeGreaterThan(3)
          .noneMatch(line -> line.contains("horse"));

      // A terminal signals them all at once. A shell starts background jobs deaf to SIGINT, and the
      // JVM treats SIGTERM alike.
      run.handle().destroy();
      started.forEach(ProcessHandle::destroy);

      assertThat(run.status()).isNotZero();
      assertGone(started);
      server.start();
      assertThat(server.job(id).at("/job/state").asText()).isEqualTo("CANCELLED");
    }
  }

  @Test
  void theClusterEndsItselfWhenTheCommandIsKilled() {
    try (Server server = Server.started(folder.resolve("data"));
        Program run = server.run("spark", 1, Gated.class, "--gates=" + folder)) {
      List<ProcessHandle> started = executorsOf(run, 1);

      run.handle().destroyForcibly();

      await().atMost(Program.PATIENCE).untilAsserted(() -> assertGone(started));
    }
  }

  /** The cluster's process and its executors. */
  private static List<ProcessHandle> executorsOf(Program run, int executors) {
    Supplier<List<ProcessHandle>> jvms =
        () ->
            run.handle()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .toList();
    run.awaitWhileAlive(() -> jvms.get().size() > executors);
    return jvms.get();
  }

  // One that is dead but not yet reaped has no command.
  private static void assertGone(List<ProcessHandle> processes) {
    assertThat(processes)
        .isNotEmpty()
        .noneMatch(process -> process.isAlive() && process.info().command().isPresent());
  }
}
