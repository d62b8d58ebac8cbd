package dev.taillight.cli.run;

import dev.taillight.model.wire.Protocol;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to run on an embedded engine.
 *
 * @param settings the engine's own, by their names
 * @param jvmFlags for every JVM of the cluster
 */
record Launch(
    EngineKind engine,
    int workers,
    Map<String, String> settings,
    List<String> jvmFlags,
    UserJar jar,
    List<String> arguments) {

  /** Else Java warns of the engines' native libraries, and of their use of Unsafe. */
  private static final List<String> ALLOWED =
      List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow");

  /** What Spark and Flink open in their own start scripts. */
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.text",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.net.util",
          "sun.util.calendar");

  private static final Pattern REMOTE_MASTER =
      Pattern.compile("^--sparkMaster=(?!local|spark://(localhost:|127\\.))");

  ProcessBuilder process(Path scratch, String serverUrl) throws IOException {
    List<String> everyJvms = Stream.concat(ALLOWED.stream(), jvmFlags.stream()).toList();
    List<String> command = new ArrayList<>(everyJvms);
    command.addAll(DriverFlags.of(engine, settings));
    if (engine != EngineKind.DIRECT) {
      OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    }
    command.add("-Dlog4j2.configurationFile=classpath:dev/taillight/cluster/log4j2.properties");
    command.add("-Dtaillight.workers=" + workers);
    command.add("-Dtaillight.workerFlags=" + String.join(" ", everyJvms));
    command.add("-Dtaillight.scratch=" + scratch);
    // Spark reads its settings from system properties. Flink's have no prefix to know them by.
    String prefix = engine == EngineKind.FLINK ? "-Dflink." : "-D";
    settings.forEach((name, value) -> command.add(prefix + name + "=" + value));
    command.add("-cp");
    command.add(
        Stream.concat(
                Installation.classPathOf(engine.module()).stream().filter(jar::needs),
                Stream.of(jar.path().toString()))
            .collect(Collectors.joining(File.pathSeparator)));
    command.add(engine.mainClass());
    command.add(jar.mainClass());
    command.addAll(arguments);

    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder process =
        new ProcessBuilder(java, ArgumentFile.in(scratch, command)).inheritIO();
    Map<String, String> environment = process.environment();
    // The settings of a Spark installed on this machine are not this cluster's.
    environment.keySet().removeIf(name -> name.startsWith("SPARK_"));
    environment.put("SPARK_HOME", scratch.toString());
    environment.put("SPARK_LOCAL_DIRS", scratch.resolve("local").toString());
    environment.put("SPARK_SCALA_VERSION", "2.12");
    // Executors on other machines must reach the driver.
    if (arguments.stream().noneMatch(REMOTE_MASTER.asPredicate())) {
      environment.put("SPARK_LOCAL_IP", "127.0.0.1");
      environment.put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    }
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put(Protocol.URL_VARIABLE, serverUrl);
    return process;
  }
}
