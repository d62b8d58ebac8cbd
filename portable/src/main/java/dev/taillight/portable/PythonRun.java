package dev.taillight.portable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.beam.options.OptionValues;
import dev.taillight.model.wire.Wire;
import dev.taillight.portable.job.Site;
import dev.taillight.portable.service.JobService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a Python program against a job service of its own. */
public final class PythonRun {
  private static final String HIDDEN = "TAILLIGHT_ARGUMENTS";

  /** Runs a program as Python itself would, but with the arguments in {@link #HIDDEN}. */
  private static final String STARTER =
      """
      import os, sys
      sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[1]))
      import json, runpy
      sys.argv = sys.argv[1:] + json.loads(os.environ.pop("%s"))
      runpy.run_path(sys.argv[0], run_name="__main__")
      """
          .formatted(HIDDEN);

  private PythonRun() {}

  /** Takes the Python, the program and its arguments, to which the cluster has added its own. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path script = Path.of(arguments[1]).toAbsolutePath();
    Map<Boolean, List<String>> byOwner =
        Stream.of(arguments)
            .collect(
                Collectors.partitioningBy(
                    argument -> argument.matches("(?s)--(sparkMaster|filesToStage)=.*")));
    List<String> defaults = new ArrayList<>(byOwner.get(true));
    defaults.add("--job_name=" + script.getFileName().toString().replaceFirst("\\.py$", ""));
    JobService service =
        JobService.start(
            "127.0.0.1",
            0,
            new Site(arguments[0], String.valueOf(script.toRealPath().getParent()), defaults),
            true);

    List<String> command = new ArrayList<>(byOwner.get(false));
    command.addAll(List.of("--runner=PortableRunner", "--job_endpoint=" + service.address()));
    int status = withoutShownSecrets(command).inheritIO().start().waitFor();
    if (service.awaitJobs() == 0 && status == 0) {
      System.err.println(
          "taillight: The program ran no job here. It must pass the arguments that it does not know"
              + " to PipelineOptions, and not set a runner itself.");
    }
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Any user can read a process's arguments, and only its owner its environment. */
  private static ProcessBuilder withoutShownSecrets(List<String> command) {
    List<String> options = command.subList(2, command.size());
    // Python also takes an option's value as the next argument.
    String line = String.join(" ", options).replaceAll("(--[\\w-]+) (?!--)", "$1=");
    if (OptionValues.withoutSecrets(line).equals(line)) {
      return new ProcessBuilder(command);
    }
    ProcessBuilder process = new ProcessBuilder(command.get(0), "-c", STARTER, command.get(1));
    process.environment().put(HIDDEN, new String(Wire.encode(options), UTF_8));
    return process;
  }
}
