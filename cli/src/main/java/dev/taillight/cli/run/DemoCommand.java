package dev.taillight.cli.run;

import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.serve.DataOption;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Run sample jobs on an embedded Spark cluster, and serve their console.")
public final class DemoCommand implements Callable<Integer> {
  private static final int WORKERS = 4;

  /** The jobs last seconds, so a quick start matters more than peak speed. */
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  @Spec CommandSpec spec;
  @Mixin ServerOption server;
  @Mixin DataOption data;

  @Option(
      names = "--input",
      paramLabel = "FILE",
      description = "A UTF-8 text to count the words of. Default: a made-up one.")
  @Nullable Path input;

  @Option(names = "--exit", description = "Stop when the jobs have ended, rather than serve on.")
  boolean exit;

  @Override
  public Integer call() throws InterruptedException {
    if (input != null && !(Files.isRegularFile(input) && Files.isReadable(input))) {
      throw new CommandException(
          "There is no readable file at %s. Give a text file to --input, or leave the option out."
              .formatted(input));
    }
    PrintWriter out = spec.commandLine().getOut();
    try (Session session = Session.open(server.client(), data, spec.commandLine().getErr())) {
      Launch launch = launch();
      say(out, "The console is at " + session.url());
      say(out, "Starting Spark with %d executor processes...".formatted(WORKERS));
      int status = session.run(launch);
      if (session.startedServer() && (exit || status != 0)) {
        say(
            out,
            "To reopen the jobs, run  %s  and go to %s"
                .formatted(session.reopenCommand(data), session.url()));
      } else if (session.startedServer()) {
        say(
            out,
            "The jobs have ended. Still serving at %s; stop with Ctrl-C.".formatted(session.url()));
        session.awaitClose();
      }
      return status;
    }
  }

  private Launch launch() {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--runner=" + EngineKind.SPARK.runner(),
                "--output=" + newOutputFolder().resolve("counts")));
    if (input != null) {
      arguments.add("--input=" + input.toAbsolutePath());
    }
    // Both jobs run on the same executors, which would otherwise be started twice.
    Map<String, String> settings = Map.of("beam.spark.test.reuseSparkContext", "true");
    return new Launch(
        EngineKind.SPARK,
        WORKERS,
        settings,
        QUICK_START,
        new UserJar(Installation.jarOf("examples"), "dev.taillight.examples.Demo"),
        arguments);
  }

  /** A new one each time, so that no file of an earlier run is taken for this one's. */
  private static Path newOutputFolder() {
    try {
      return Files.createTempDirectory("taillight-demo-");
    } catch (IOException e) {
      throw new CommandException(
          "No folder for the demo's output could be made: %s. Check that the temporary folder can be written."
              .formatted(e.getMessage()),
          e);
    }
  }

  private static void say(PrintWriter out, String line) {
    out.println(line);
    out.flush();
  }
}
