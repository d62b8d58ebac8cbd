package dev.taillight.e2e.support;

import example.Groupings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * Flags for an engine's JVMs. A test's cluster ends before the optimizing compiler has paid for
 * itself, and spends much of its life loading classes, which an archive of them saves.
 */
public final class QuickStart {
  /** The engines open other packages than the archive was made with, which the JVM would print. */
  private static final String QUIET = "-Xlog:aot=off,cds=off";

  private static final List<String> SHORT_LIFE =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", QUIET);
  private static final Map<String, List<String>> SETTINGS =
      Map.of(
          "spark", List.of("spark.driver.extraJavaOptions=", "spark.executor.extraJavaOptions="),
          "flink", List.of("env.java.opts.jobmanager=", "env.java.opts.taskmanager="),
          "direct", List.of("direct.java.opts="));
  private static final Map<String, FutureTask<Path>> ARCHIVES = new ConcurrentHashMap<>();

  private QuickStart() {}

  /** Options of {@code taillight run} with these flags, before any that they set themselves. */
  public static List<String> addedTo(List<String> options) {
    String engine =
        Stream.of("flink", "direct").filter(options::contains).findAny().orElse("spark");
    String flags = String.join(" ", flagsFor(engine));
    List<String> all = new ArrayList<>();
    List<String> settings = SETTINGS.get(engine);
    settings.forEach(setting -> all.addAll(List.of("--conf", setting + flags)));
    for (String option : options) {
      all.add(
          settings.stream().anyMatch(option::startsWith)
              ? option.replaceFirst("=", Matcher.quoteReplacement("=" + flags + " "))
              : option);
    }
    return all;
  }

  /**
   * For a command that starts Spark with flags of its own. Each JVM says on standard error that it
   * has this.
   */
  public static Map<String, String> sparkEnvironment() {
    return Map.of("JAVA_TOOL_OPTIONS", QUIET + " -XX:SharedArchiveFile=" + archive("spark"));
  }

  static List<String> flagsFor(String engine) {
    return with("-XX:SharedArchiveFile=" + archive(engine));
  }

  private static Path archive(String engine) {
    FutureTask<Path> archive =
        ARCHIVES.computeIfAbsent(engine, first -> new FutureTask<>(() -> archiveOf(engine)));
    archive.run();
    try {
      return archive.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  /** It lies outside the checkout, since Flink splits its flags at spaces. */
  private static Path archiveOf(String engine) throws IOException {
    Path classes = Checkout.scratch().resolve(engine + ".classes");
    Path archive = Files.createTempFile("taillight-" + engine, ".jsa");
    archive.toFile().deleteOnExit();
    try (Server server = Server.started(Checkout.scratch().resolve(engine + "-data"))) {
      String runner =
          "Taillight" + Character.toUpperCase(engine.charAt(0)) + engine.substring(1) + "Runner";
      Checkout.java(
              server.url(),
              engine,
              with("-XX:DumpLoadedClassList=" + classes),
              List.of(Groupings.class.getName(), runner))
          .succeeds();
    }
    // Flink's RPC classes come from a temporary jar, which is gone by now.
    Files.write(
        classes,
        Files.readAllLines(classes).stream().filter(line -> !line.contains(" source: ")).toList());
    List<String> dump =
        new ArrayList<>(
            List.of(Checkout.javaCommand(), "-Xshare:dump", "-cp", Checkout.classPath(engine)));
    dump.addAll(List.of("-XX:SharedClassListFile=" + classes, "-XX:SharedArchiveFile=" + archive));
    Checkout.start(Map.of(), dump).succeeds();
    return archive;
  }

  private static List<String> with(String flag) {
    return Stream.concat(SHORT_LIFE.stream(), Stream.of(flag)).toList();
  }
}
