package dev.taillight.cli.run;

import dev.taillight.cli.error.CommandException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that shape an embedded cluster. */
final class ClusterOptions {
  private static final int MOST_WORKERS = 64;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Worker processes, of one slot each. Default: ${DEFAULT-VALUE}.")
  int workers = 4;

  @Option(
      names = "--conf",
      paramLabel = "K=V",
      description = "A setting of the engine's. May be repeated.")
  Map<String, String> settings = new LinkedHashMap<>();

  void check() {
    if (workers < 1 || workers > MOST_WORKERS) {
      throw new CommandException(
          "--workers %d is out of range. Use 1 to %d.".formatted(workers, MOST_WORKERS));
    }
  }

  Launch launch(EngineKind engine, UserJar jar, List<String> arguments) {
    return new Launch(engine, workers, settings, List.of(), jar, arguments);
  }

  /** Of a main class of the job service. */
  Launch launchPortable(String mainClass, List<String> arguments) {
    // Embedded executors share a disk. Waiting for the one that read a file would idle the others.
    if (arguments.stream().noneMatch(argument -> argument.startsWith("--sparkMaster="))) {
      settings.putIfAbsent("spark.locality.wait", "0");
    }
    return launch(
        EngineKind.SPARK,
        new UserJar(Installation.jarOf("portable"), UserJar.JOB_SERVICE + mainClass),
        arguments);
  }
}
