package dev.taillight.cluster;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.job.SubmittedJobs;
import dev.taillight.beam.options.JobOptions;
import dev.taillight.worker.log.Failures;
import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;

/**
 * Runs a user's main class, and exits with the result of the jobs that it submits. On its own it is
 * the Direct engine; a cluster's main class calls it with that cluster's start.
 */
public final class Launcher {
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;

  /**
   * Starts a cluster that ends with this JVM, and returns the options that point a pipeline at it.
   */
  public interface Cluster {
    List<String> start(List<String> userOptions) throws IOException, InterruptedException;
  }

  private Launcher() {}

  /** Takes the user's main class, then that class's arguments. */
  public static void main(String[] arguments) {
    launch(arguments, options -> List.of());
  }

  public static void launch(String[] arguments, Cluster cluster) {
    // A parent that is killed outright cannot stop this process, so this process watches it.
    ProcessHandle.current()
        .parent()
        .ifPresent(parent -> {
          Future<?> _ = parent.onExit().thenRun(() -> System.exit(FAILED));
        });
    int status;
    try {
      status = run(mainOf(arguments[0]), List.of(arguments).subList(1, arguments.length), cluster);
    } catch (Refusal refusal) {
      say(String.valueOf(refusal.getMessage()));
      status = refusal.status;
    }
    System.exit(status);
  }

  /** Ends the run from any thread, with one line that says why. */
  public static void abort(String reason) {
    say(reason);
    System.exit(FAILED);
  }

  /** How many worker processes the cluster is to have. */
  public static int workers() {
    return Integer.getInteger("taillight.workers", 1);
  }

  /** Flags for each worker's JVM, with spaces between them. */
  public static String workerFlags() {
    return System.getProperty("taillight.workerFlags", "");
  }

  /** A folder for the cluster's files, which the parent process deletes. */
  public static Path scratch() {
    return Path.of(requireNonNull(System.getProperty("taillight.scratch"), "taillight.scratch"));
  }

  /** Whether an option is among the arguments, with or without a value. */
  public static boolean has(List<String> arguments, String option) {
    return arguments.stream()
        .anyMatch(argument -> argument.equals(option) || argument.startsWith(option + "="));
  }

  private static int run(Main main, List<String> userOptions, Cluster cluster) throws Refusal {
    try {
      List<String> options = new ArrayList<>(userOptions);
      options.addAll(cluster.start(userOptions));
      main.call(options);
      SubmittedJobs.Tally jobs = SubmittedJobs.awaitAll();
      if (jobs.submitted() == 0
          && options.stream().anyMatch(option -> option.startsWith("--runner=Taillight"))) {
        System.err.println(
            "taillight: The program ran no job on a Taillight runner. It must pass its arguments to"
                + " PipelineOptionsFactory.fromArgs, and not set a runner itself.");
      }
      return jobs.unsuccessful() == 0 ? 0 : FAILED;
    } catch (InvocationTargetException e) {
      return failure(requireNonNull(e.getCause()), userOptions);
    } catch (ExceptionInInitializerError e) {
      return failure(e, userOptions);
    } catch (ReflectiveOperationException e) {
      throw new Refusal(
          BAD_INPUT,
          "%s cannot be made, to call its main. Make that static."
              .formatted(main.program().getName()));
    } catch (IOException | InterruptedException | RuntimeException e) {
      throw new Refusal(FAILED, "The embedded cluster did not start: " + Failures.rootCauseOf(e));
    }
  }

  /**
   * A bad option and a failed job get one line. Any other failure is the program's, and gets its
   * trace.
   */
  private static int failure(Throwable thrown, List<String> userOptions) throws Refusal {
    if (OwnThreads.isShuttingDown()) {
      // On Ctrl-C the engine stops under the program, and the job's state has said so.
      return FAILED;
    }
    if (thrown instanceof IllegalArgumentException && isAboutOptions(thrown)) {
      throw new Refusal(BAD_INPUT, OptionErrors.explain(thrown, userOptions));
    }
    if (isFromRunner(thrown) && SubmittedJobs.tally().unsuccessful() > 0) {
      throw new Refusal(FAILED, "The job failed: " + Failures.rootCauseOf(thrown));
    }
    thrown.printStackTrace();
    return FAILED;
  }

  // Flink's runner throws a plain RuntimeException.
  private static boolean isFromRunner(Throwable thrown) {
    return thrown instanceof Pipeline.PipelineExecutionException
        || Stream.of(thrown.getStackTrace())
            .limit(1)
            .anyMatch(frame -> frame.getClassName().startsWith("org.apache.beam.runners."));
  }

  private static boolean isAboutOptions(Throwable thrown) {
    return Stream.of(thrown.getStackTrace())
        .map(StackTraceElement::getClassName)
        .anyMatch(name ->
            name.startsWith("org.apache.beam.sdk.options.")
                || name.equals(JobOptions.class.getName()));
  }

  private static void say(String line) {
    System.err.println(
        "taillight: " + line.replaceAll("\\s*\\R\\s*", " ").replaceAll("\\p{Cc}", " "));
  }

  private static Main mainOf(String className) throws Refusal {
    try {
      Class<?> program = Class.forName(className, false, Launcher.class.getClassLoader());
      Optional<Method> main =
          Stream.<Class<?>>iterate(program, Objects::nonNull, Class::getSuperclass)
              .flatMap(type -> Stream.of(type.getDeclaredMethods()))
              .filter(method ->
                  method.getName().equals("main")
                      && !Modifier.isPrivate(method.getModifiers())
                      && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class}))
              .findFirst();
      if (main.isPresent()) {
        main.get().setAccessible(true);
        return new Main(program, main.get());
      }
    } catch (ClassNotFoundException e) {
      throw new Refusal(
          BAD_INPUT,
          "The jar has no class %s. Give the full name of the main class with --class."
              .formatted(className));
    } catch (UnsupportedClassVersionError e) {
      throw new Refusal(
          BAD_INPUT,
          "%s was compiled for a newer Java than %d. Compile it with --release %2$d."
              .formatted(className, Runtime.version().feature()));
    } catch (LinkageError e) {
      throw new Refusal(
          BAD_INPUT,
          "%s cannot be loaded (%s). Put its dependencies in the jar.".formatted(className, e));
    }
    throw new Refusal(
        BAD_INPUT,
        "%s has no main(String[]), which must pass its arguments to PipelineOptionsFactory.fromArgs. Name the main class with --class."
            .formatted(className));
  }

  /** As for {@code java} itself, it need be neither public nor static. */
  private record Main(Class<?> program, Method method) {
    void call(List<String> options) throws ReflectiveOperationException {
      Object instance = null;
      if (!Modifier.isStatic(method.getModifiers())) {
        Constructor<?> plain = program.getDeclaredConstructor();
        plain.setAccessible(true);
        instance = plain.newInstance();
      }
      method.invoke(instance, (Object) options.toArray(String[]::new));
    }
  }

  private static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final int status;

    Refusal(int status, String message) {
      super(message);
      this.status = status;
    }
  }
}
