package dev.taillight.worker.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.wire.Directives;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.capture.program.EveryCall;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a program, in a JVM of its own, printed and sent to a server that the test runs. */
record Outcome(Path folder, List<Report> reports) {
  private static final Pattern LOGGING_JAR =
      Pattern.compile("(slf4j|log4j|logback|reload4j|commons-logging)[^/\\\\]*\\.jar$");

  static Outcome of(String jars, String flags, Class<?> main, Path folder, String... arguments)
      throws Exception {
    try (Server server = new Server()) {
      List<String> command =
          new ArrayList<>(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  // Jackson keeps its buffers softly, on any thread that has logged an error.
                  "-XX:SoftRefLRUPolicyMSPerMB=0",
                  // Else the JVM warns of Disruptor's, in the first pass alone.
                  "--sun-misc-unsafe-memory-access=allow",
                  "-Djava.io.tmpdir=" + folder,
                  "-Djava.util.logging.SimpleFormatter.format=%4$s %3$s %5$s%6$s%n",
                  "-Dserver=" + server.url(),
                  "-cp",
                  classPath(jars)));
      Stream.of(flags.split(" ")).filter(flag -> !flag.isEmpty()).forEach(command::add);
      command.add(main.getName());
      command.addAll(List.of(arguments));
      Process process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectOutput(folder.resolve("out").toFile())
              .redirectError(folder.resolve("err").toFile())
              .start();
      boolean ended = process.waitFor(1, TimeUnit.MINUTES);
      process.destroyForcibly();
      Outcome outcome = new Outcome(folder, List.copyOf(server.reports));
      String err = outcome.file("err");
      assertThat(ended && process.exitValue() == 0)
          .as("The program's end: %s", err.substring(Math.max(0, err.length() - 4000)))
          .isTrue();
      return outcome;
    }
  }

  String file(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  List<LogLine> lines(String job, LogType type) {
    return reports.stream()
        .filter(report -> report.job().id().equals(job))
        .flatMap(report -> report.lines().stream())
        .filter(line -> line.type() == type)
        .toList();
  }

  List<String> jobMessages() {
    return lines("job", LogType.JOB_MESSAGE).stream().map(LogLine::message).toList();
  }

  private static String classPath(String jars) {
    Path copied = Path.of("target", "logging-jars").toAbsolutePath();
    return Stream.concat(
            Stream.of(jars.split(" ")).map(jar -> copied.resolve(jar + ".jar").toString()),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(LOGGING_JAR.asPredicate().negate()))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** Keeps reports, and changes a job's level when one of its lines asks for that. */
  private static final class Server implements AutoCloseable {
    private final HttpServer http =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Report> reports = new CopyOnWriteArrayList<>();
    private final Map<String, BlockingQueue<LogLevel>> levels = new ConcurrentHashMap<>();
    private final AtomicLong version = new AtomicLong();

    Server() throws IOException {
      http.setExecutor(threads);
      http.createContext(Protocol.REPORTS, this::take);
      http.createContext("/api/jobs/", this::direct);
      http.start();
    }

    String url() {
      return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    private void take(HttpExchange exchange) throws IOException {
      Report report = Wire.decode(exchange.getRequestBody().readAllBytes(), Report.class);
      reports.add(report);
      for (LogLine line : report.lines()) {
        if (line.message().startsWith(EveryCall.SET_LEVEL)) {
          levelsOf(report.job().id())
              .add(LogLevel.parse(line.message().substring(EveryCall.SET_LEVEL.length())));
        }
      }
      exchange.sendResponseHeaders(204, -1);
      exchange.close();
    }

    private void direct(HttpExchange exchange) throws IOException {
      try (exchange) {
        LogLevel level = levelsOf(exchange.getRequestURI().getPath().split("/")[3]).take();
        byte[] answer =
            Wire.encode(
                new Directives(
                    version.incrementAndGet(), new LogLevels(level, Map.of()), false, false));
        exchange.sendResponseHeaders(200, answer.length);
        exchange.getResponseBody().write(answer);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private BlockingQueue<LogLevel> levelsOf(String job) {
      return levels.computeIfAbsent(job, unseen -> new LinkedBlockingQueue<>());
    }

    @Override
    public void close() {
      threads.shutdownNow();
      http.stop(0);
    }
  }
}
