package dev.taillight.e2e.flink;

import dev.taillight.e2e.support.Checkout;
import dev.taillight.e2e.support.Program;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Somebody else's session cluster: a job manager and one task manager of several slots, with Flink
 * and Log4j on their class path as in Flink's distribution, and neither Beam nor Taillight.
 */
final class SessionCluster implements AutoCloseable {
  private static final Pattern DISTRIBUTION =
      Pattern.compile(
          "(flink-|log4j-|slf4j-|commons-|kryo|minlog|objenesis|chill|javassist|lz4|snappy|snakeyaml-engine|async-profiler|jsr305).*");
  private static final Pattern APPLICATION =
      Pattern.compile(
          "(taillight-(?!cluster)|beam-(?!.*(google-cloud|direct))|jackson-(core|annotations|databind)|joda|byte-buddy|classgraph|opentelemetry-(api|context|common)).*");

  private final Path home;
  private final int restPort = freePort();
  private final List<String> jars = List.of(Checkout.classPath("flink").split(File.pathSeparator));
  private final String userJar;
  private final Program jobManager;
  private final Program taskManager;

  SessionCluster(Path home) throws IOException {
    this.home = home;
    this.userJar = packHeld(home);
    Files.writeString(
        home.resolve("config.yaml"),
        """
        jobmanager.rpc.address: 127.0.0.1
        jobmanager.bind-host: 127.0.0.1
        jobmanager.rpc.port: %d
        rest.address: 127.0.0.1
        rest.bind-address: 127.0.0.1
        rest.port: %d
        taskmanager.host: 127.0.0.1
        taskmanager.bind-host: 127.0.0.1
        taskmanager.numberOfTaskSlots: 8
        taskmanager.cpu.cores: 1
        taskmanager.memory.task.heap.size: 512m
        taskmanager.memory.task.off-heap.size: 0m
        taskmanager.memory.managed.size: 64m
        taskmanager.memory.network.min: 32m
        taskmanager.memory.network.max: 32m
        taskmanager.memory.framework.heap.size: 128m
        taskmanager.memory.framework.off-heap.size: 128m
        taskmanager.memory.jvm-metaspace.size: 256m
        taskmanager.memory.jvm-overhead.min: 192m
        taskmanager.memory.jvm-overhead.max: 192m
        cluster.registration.error-delay: 100 ms
        """
            .formatted(freePort(), restPort));
    Files.writeString(
        home.resolve("log4j2.properties"),
        """
        rootLogger = INFO, file
        appender.file.type = File
        appender.file.name = file
        appender.file.fileName = ${sys:log.file}
        """);
    List<String> configured = List.of("--configDir", home.toString());
    jobManager =
        java(
            "jobmanager",
            "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
            configured);
    taskManager =
        java("taskmanager", "org.apache.flink.runtime.taskexecutor.TaskManagerRunner", configured);
  }

  /**
   * Submits {@link Held} with {@code flink run}. Beam and Taillight are in the job's class loader
   * only.
   */
  Program run(List<String> flinkOptions, String url, String name, String... options) {
    List<String> arguments = new ArrayList<>(List.of("run", "--class", Held.class.getName()));
    arguments.addAll(flinkOptions);
    jarsLike(APPLICATION)
        .forEach(jar -> arguments.addAll(List.of("--classpath", Path.of(jar).toUri().toString())));
    arguments.addAll(
        List.of(
            userJar,
            "--runner=TaillightFlinkRunner",
            "--taillightUrl=" + url,
            "--jobName=" + name));
    arguments.addAll(List.of(options));
    return java(name, "org.apache.flink.client.cli.CliFrontend", arguments);
  }

  /** Submits {@link Held} from a plain JVM, which sends Beam and Taillight along with it. */
  Program submit(String url, String name, String... options) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                Held.class.getName(),
                "--runner=TaillightFlinkRunner",
                "--taillightUrl=" + url,
                "--jobName=" + name,
                "--flinkMaster=127.0.0.1:" + restPort));
    List<String> staged = new ArrayList<>(jarsLike(APPLICATION));
    staged.add(userJar);
    arguments.add("--filesToStage=" + String.join(",", staged));
    arguments.addAll(List.of(options));
    return java(name, staged, arguments);
  }

  static String packHeld(Path folder) throws IOException {
    return Checkout.pack(
            Checkout.ROOT.resolve("e2e/target/test-classes"),
            "dev/taillight/e2e/flink",
            folder.resolve("held.jar"))
        .toString();
  }

  String taskManagerLog() throws IOException {
    return Files.readString(home.resolve("taskmanager.log"));
  }

  /** What the JDK's {@code jcmd} says of the task manager. */
  String diagnose(String command) {
    String jcmd = Path.of(Checkout.javaCommand()).resolveSibling("jcmd").toString();
    return Checkout.start(
            Map.of(), List.of(jcmd, Long.toString(taskManager.handle().pid()), command))
        .succeeds()
        .out();
  }

  @Override
  public void close() {
    for (Program process : List.of(taskManager, jobManager)) {
      process.handle().destroyForcibly();
      process.close();
    }
  }

  private Program java(String name, String main, List<String> arguments) {
    return java(name, List.of(), Stream.concat(Stream.of(main), arguments.stream()).toList());
  }

  private Program java(String name, List<String> moreJars, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Checkout.javaCommand(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // The JDK's and Jackson's caches hold classes softly, and would keep them until
                // memory is short.
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + home,
                "-Dlog.file=" + home.resolve(name + ".log"),
                "-Dlog4j2.configurationFile=" + home.resolve("log4j2.properties"),
                "-cp",
                String.join(
                    File.pathSeparator,
                    Stream.concat(jarsLike(DISTRIBUTION).stream(), moreJars.stream()).toList())));
    command.addAll(arguments);
    return Checkout.start(Map.of("FLINK_CONF_DIR", home.toString()), command);
  }

  private List<String> jarsLike(Pattern names) {
    return jars.stream().filter(jar -> names.matcher(new File(jar).getName()).matches()).toList();
  }

  private static int freePort() {
    return URI.create(Checkout.freeUrl()).getPort();
  }
}
