package dev.taillight.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.model.wire.Credentials;
import dev.taillight.model.wire.PrivateFolders;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.delivery.ServerClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Taillight server as a process, on a free port and an empty folder. */
public final class ServerProcess implements AutoCloseable {
  public static final Path HOME = Path.of(System.getProperty("taillight.home", "."));

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path folder = Files.createTempDirectory("taillight-bench-");
  private final int port;

  private @Nullable Process process;

  public ServerProcess() throws IOException {
    port = freePort();
  }

  public static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** The most memory that the process has had resident, as Linux tells it. */
  public long peakMebibytes() throws IOException {
    String status = Files.readString(Path.of("/proc/" + requireNonNull(process).pid(), "status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024;
  }

  public long liveHeapMebibytes() throws IOException {
    return LiveHeap.mebibytesOf(requireNonNull(process));
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  public Path folder() {
    return folder;
  }

  public void start() throws IOException, InterruptedException {
    process = command("serve", "--port", Integer.toString(port));
    awaitEntries("", 0);
  }

  /** As {@code kill -9} does. */
  public void kill() throws InterruptedException {
    requireNonNull(process).destroyForcibly().waitFor();
  }

  /**
   * Starts a command that uses this server's address and data folder. Its output goes to a file.
   */
  public Process command(String... arguments) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(Stream.of(HOME.resolve("taillight").toString()), Stream.of(arguments))
                .toList());
    command
        .environment()
        .putAll(
            Map.of(
                Protocol.URL_VARIABLE,
                url(),
                "XDG_DATA_HOME",
                folder.toString(),
                "TAILLIGHT_SKIP_BUILD",
                "1"));
    return command
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("output").toFile()))
        .start();
  }

  /** Starts a main class of the benchmarks' jar on an embedded cluster. */
  public Process startJob(
      String engine, int workers, List<String> conf, Class<?> main, List<String> arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(List.of("run", "--engine", engine, "--workers", Integer.toString(workers)));
    conf.forEach(setting -> command.addAll(List.of("--conf", setting)));
    command.addAll(
        List.of(
            "--class",
            main.getName(),
            HOME.resolve("bench/target/taillight-bench.jar").toString()));
    command.addAll(arguments);
    return command(command.toArray(String[]::new));
  }

  /** Runs one on Spark, and throws unless it succeeds. */
  public void runJob(int workers, List<String> conf, Class<?> main, List<String> arguments)
      throws IOException, InterruptedException {
    awaitSuccess(
        startJob("spark", workers, conf, main, arguments), main.getSimpleName() + " " + arguments);
  }

  public void awaitSuccess(Process job, String name) throws IOException, InterruptedException {
    try {
      if (!job.waitFor(30, TimeUnit.MINUTES) || job.exitValue() != 0) {
        throw new IOException(
            "%s did not succeed. The commands said:%n%s"
                .formatted(name, Files.readString(folder.resolve("output"))));
      }
    } finally {
      job.destroy();
    }
  }

  public JsonNode get(String path) throws IOException {
    try (InputStream body = URI.create(url() + path).toURL().openStream()) {
      return Wire.decode(body.readAllBytes(), JsonNode.class);
    }
  }

  /** Waits until the server answers, and has this many entries that match. */
  public void awaitEntries(String filter, int count) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (Instant.now().isBefore(deadline)) {
      try {
        if (page(url(), filter, "").path("entries").size() >= count) {
          return;
        }
      } catch (IOException _) {
        // It is not up yet.
      }
      Thread.sleep(100);
    }
    throw new IOException(
        "Nothing matched "
            + filter
            + ". The commands said:\n"
            + Files.readString(folder.resolve("output")));
  }

  /** Gives each matching entry to {@code reader}. */
  public static void read(String url, String filter, Consumer<JsonNode> reader) throws IOException {
    String token = "";
    do {
      JsonNode page = page(url, filter, token);
      page.path("entries").forEach(reader);
      token = page.path("nextPageToken").asText();
    } while (!token.isEmpty());
  }

  public static long count(String url, String filter) throws IOException {
    HttpURLConnection call =
        (HttpURLConnection) URI.create(url + "/api/entries:count").toURL().openConnection();
    call.setDoOutput(true);
    call.getOutputStream()
        .write(Wire.encode(Map.of("resourceNames", List.of("projects/-"), "filter", filter)));
    return Wire.decode(call.getInputStream().readAllBytes(), JsonNode.class).path("count").asLong();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    if (process != null) {
      process.destroy();
      process.waitFor();
    }
    PrivateFolders.delete(folder);
  }

  private static JsonNode page(String url, String filter, String token) throws IOException {
    return new ServerClient(url, Credentials.NONE)
        .listEntries(
            Map.of(
                "resourceNames",
                List.of("projects/-"),
                "filter",
                filter,
                "pageSize",
                1000,
                "pageToken",
                token));
  }
}
