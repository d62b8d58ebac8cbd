package dev.taillight.e2e.support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** The checkout under test, as Maven has just built it. */
public final class Checkout {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final Path SCRATCH = makeScratch();
  private static final Map<String, String> CLASS_PATHS = new ConcurrentHashMap<>();
  private static final Path USER_JAR = packUserJar();

  private Checkout() {}

  public static Path scratch() {
    return SCRATCH;
  }

  /** The package {@code example}: pipelines as a user writes them, with no Taillight import. */
  public static String userJar() {
    return USER_JAR.toString();
  }

  /** Starts {@code ./taillight}, pointed at this URL and away from the user's own data. */
  public static Program taillight(String url, List<String> arguments) {
    return taillight(Map.of("TAILLIGHT_URL", url), arguments);
  }

  public static Program taillight(Map<String, String> environment, List<String> arguments) {
    return start(
        environment,
        Stream.concat(Stream.of(ROOT.resolve("taillight").toString()), arguments.stream())
            .toList());
  }

  /** Starts a main class of the user's jar in a plain JVM, on an engine's class path. */
  public static Program java(String url, String engine, List<String> arguments) {
    return java(url, engine, QuickStart.flagsFor(engine), arguments);
  }

  static Program java(String url, String engine, List<String> flags, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(javaCommand()));
    command.addAll(flags);
    command.addAll(
        List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
    List.of("sun.nio.ch", "java.nio", "java.lang", "java.lang.invoke", "java.util")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(List.of("-cp", classPath(engine) + File.pathSeparator + userJar()));
    command.addAll(arguments);
    return start(Map.of("TAILLIGHT_URL", url, "SPARK_LOCAL_IP", "127.0.0.1"), command);
  }

  public static Program start(Map<String, String> environment, List<String> command) {
    ProcessBuilder process = new ProcessBuilder(command).directory(SCRATCH.toFile());
    process.environment().remove("TAILLIGHT_TOKEN");
    process.environment().put("TAILLIGHT_SKIP_BUILD", "1");
    process
        .environment()
        .put("XDG_DATA_HOME", SCRATCH.resolve("data-" + UUID.randomUUID()).toString());
    process.environment().putAll(environment);
    return new Program(process);
  }

  public static String classPath(String engine) {
    return CLASS_PATHS.computeIfAbsent(
        engine,
        first ->
            taillight(freeUrl(), List.of("classpath", "--engine", engine))
                .succeeds()
                .out()
                .strip());
  }

  public static String javaCommand() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** An address on loopback where nothing listens. */
  public static String freeUrl() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "http://127.0.0.1:" + socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Packs the files below {@code folder} of a tree of classes. */
  public static Path pack(Path classes, String folder, Path jar) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(classes.resolve(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new JarEntry(classes.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
    return jar;
  }

  private static Path packUserJar() {
    try {
      return pack(
          ROOT.resolve("e2e/target/test-classes"),
          "example",
          SCRATCH.resolve("user pipelines.jar"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path makeScratch() {
    try {
      return Files.createTempDirectory(
          Files.createDirectories(ROOT.resolve("e2e/target/scratch")), "run");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
