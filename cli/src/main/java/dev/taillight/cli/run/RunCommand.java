package dev.taillight.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.serve.DataOption;
import dev.taillight.model.wire.Protocol;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description =
        "Run a pipeline's jar or Python file on an embedded cluster, and exit with its result.")
public final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ServerOption server;
  @Mixin DataOption data;

  @Option(
      names = "--engine",
      paramLabel = "E",
      description = "${COMPLETION-CANDIDATES}. Default: that of --runner, else spark.")
  @Nullable EngineKind engine;

  @Mixin ClusterOptions cluster;

  @Option(
      names = "--python",
      paramLabel = "PROGRAM",
      description = "The Python for a .py file. Default: ${DEFAULT-VALUE}.")
  String python = Python.DEFAULT;

  @Option(
      names = "--class",
      paramLabel = "MAIN",
      description = "The main class. Default: the jar's Main-Class.")
  @Nullable String mainClass;

  @Parameters(
      index = "0",
      paramLabel = "APP.jar|APP.py",
      description = "The pipeline. A jar need not hold Beam or the engine.")
  Path program;

  @Parameters(index = "1..*", paramLabel = "OPTION", description = "The pipeline's own arguments.")
  List<String> options = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    cluster.check();
    PipelineArguments arguments = new PipelineArguments(options);
    if (program.toString().endsWith(".py")) {
      return runWatched(pythonLaunch(), arguments.valueOf("--taillight_url"));
    }
    EngineKind chosen = engineFor(arguments);
    Launch launch =
        cluster.launch(chosen, UserJar.open(program, mainClass), arguments.forEngine(chosen));
    if (!arguments
        .valueOf("--runner")
        .orElse(chosen.runner())
        .toLowerCase(Locale.ROOT)
        .contains("taillight")) {
      try (Session session = Session.unwatched()) {
        return session.run(launch);
      }
    }

    return runWatched(launch, arguments.valueOf("--taillightUrl"));
  }

  private Launch pythonLaunch() throws InterruptedException {
    if (!Files.isRegularFile(program)) {
      throw new CommandException(
          "There is no file at %s. Give the path of your pipeline's program.".formatted(program));
    }
    if (engine != null && engine != EngineKind.SPARK) {
      throw new CommandException("Python pipelines run on Spark only. Leave --engine out.");
    }
    return cluster.launchPortable(
        "PythonRun",
        Stream.concat(Stream.of(Python.withBeam(python), program.toString()), options.stream())
            .toList());
  }

  private int runWatched(Launch launch, Optional<String> serverUrl) throws InterruptedException {
    ApiClient client =
        serverUrl
            .map(url -> new ApiClient(url, ServerOption.credentials()))
            .orElseGet(server::client);
    PrintWriter err = spec.commandLine().getErr();
    try (Session session = Session.open(client, data, err)) {
      long start = System.currentTimeMillis();
      int status = session.run(launch);
      if (session.startedServer()) {
        newestJob(session, start)
            .ifPresent(id ->
                err.println(
                    "To reopen the job, run  %s  and go to %s"
                        .formatted(
                            session.reopenCommand(data), session.url() + Protocol.jobPage(id))));
      }
      return status;
    }
  }

  private EngineKind engineFor(PipelineArguments arguments) {
    Optional<EngineKind> ofRunner = arguments.valueOf("--runner").flatMap(EngineKind::ofRunner);
    if (engine != null && ofRunner.isPresent() && ofRunner.get() != engine) {
      throw new CommandException(
          "--engine %s does not fit --runner=%s. Leave one of them out."
              .formatted(engine, arguments.valueOf("--runner").orElse("")));
    }
    return engine != null ? engine : ofRunner.orElse(EngineKind.SPARK);
  }

  private static Optional<String> newestJob(Session session, long since) {
    try {
      JsonNode job =
          new ApiClient(session.url(), ServerOption.credentials())
              .get("/api/jobs?limit=1")
              .path("jobs")
              .path(0);
      return job.path("createTime").asLong() >= since
          ? Optional.of(job.path("id").asText())
          : Optional.empty();
    } catch (CommandException e) {
      // Ctrl-C has stopped the server.
      return Optional.empty();
    }
  }
}
