package dev.taillight.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.Printable;
import dev.taillight.cli.output.StrictOutput;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns each way that it can fail into one line and an exit code. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(
        run(
            args,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err)));
  }

  static int run(String[] args, OutputStream stdout, OutputStream stderr) {
    PrintWriter out = new PrintWriter(new StrictOutput(stdout), false, UTF_8);
    PrintWriter err = new PrintWriter(stderr, true, UTF_8);
    CommandLine commands =
        new CommandLine(new TaillightCommand())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true);
    // What follows the jar is the pipeline's.
    requireNonNull(commands.getSubcommands().get("run")).setStopAtPositional(true);
    try {
      requireDecoded(args);
      int exitCode = commands.getExecutionStrategy().execute(commands.parseArgs(args));
      out.flush();
      return exitCode;
    } catch (ParameterException e) {
      return fail(err, usageProblem(e), ExitCode.USAGE);
    } catch (RuntimeException e) {
      Throwable cause =
          e instanceof CommandLine.ExecutionException && e.getCause() != null ? e.getCause() : e;
      return switch (cause) {
        case StrictOutput.ReaderGone _ -> ExitCode.OK;
        case CommandException failure -> fail(err, failure.getMessage(), ExitCode.SOFTWARE);
        default -> throw e;
      };
    }
  }

  /**
   * The JVM reads arguments in the locale's encoding. A garbled query would quietly match nothing.
   */
  private static void requireDecoded(String[] args) {
    if (!"UTF-8".equals(System.getProperty("native.encoding"))
        && Arrays.stream(args).anyMatch(arg -> arg.contains("\uFFFD"))) {
      throw new CommandException(
          "An argument has characters that this locale cannot read. Set LC_ALL=C.UTF-8 and try"
              + " again.");
    }
  }

  private static String usageProblem(ParameterException e) {
    String problem =
        String.valueOf(e.getMessage())
            .replaceFirst("is not (a long|an int)$", "is not a whole number");
    if (e instanceof UnmatchedArgumentException unmatched
        && !unmatched.isUnknownOption()
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().getFirst();
      problem =
          e.getCommandLine().getSubcommands().isEmpty()
              ? "Unexpected argument '%s'. Put quotes around an argument that holds spaces"
                  .formatted(word)
              : "Unknown command '%s'".formatted(word);
    }
    if (e instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
      problem +=
          switch (e.getCommandLine().getCommandName()) {
            case "run" -> ". A pipeline's own options go after its file";
            case "job-server" -> ". Put -- before pipeline options";
            case "logs" -> ". Put -- before a query that begins with '-'";
            default -> "";
          };
    }
    return "%s. See '%s --help'."
        .formatted(
            problem.replaceFirst("\\.$", ""), e.getCommandLine().getCommandSpec().qualifiedName());
  }

  private static int fail(PrintWriter err, String message, int exitCode) {
    err.println("taillight: " + Printable.of(message));
    return exitCode;
  }
}
