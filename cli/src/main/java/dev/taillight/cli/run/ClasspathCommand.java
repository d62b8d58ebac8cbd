package dev.taillight.cli.run;

import java.io.File;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "classpath",
    description = "Print the jars to compile a pipeline against, on one line.")
public final class ClasspathCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = "--engine",
      paramLabel = "E",
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  EngineKind engine = EngineKind.SPARK;

  @Override
  public void run() {
    spec.commandLine()
        .getOut()
        .println(String.join(File.pathSeparator, Installation.classPathOf(engine.module())));
  }
}
