package dev.taillight.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import dev.taillight.server.export.ExportSettings;
import io.grpc.ManagedChannel;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A real server on a free port, by default of loopback, with the JDK's HTTP client and gRPC's own.
 */
public final class RunningServer implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();

  private ServerSettings settings;
  private final List<ManagedChannel> channels = new ArrayList<>();
  private TaillightServer server;

  public record Answer(int status, HttpHeaders headers, String body) {
    public JsonNode json() {
      return parse(body);
    }

    public JsonNode ok() {
      assertThat(status).as(body).isEqualTo(200);
      return json();
    }

    /** Checks that this is an error in Google's shape, and returns its message. */
    public String error(int code, String name) {
      assertThat(status).as(body).isEqualTo(code);
      assertThat(json().at("/error/code").asInt()).isEqualTo(code);
      assertThat(json().at("/error/status").asText()).isEqualTo(name);
      return json().at("/error/message").asText();
    }

    public String invalid() {
      return error(400, "INVALID_ARGUMENT");
    }
  }

  public RunningServer(Path data, String token) throws StartException {
    this(data, token, ExportSettings.of(Map.of()));
  }

  public RunningServer(Path data, String token, ExportSettings exports) throws StartException {
    this(
        new ServerSettings(
            data,
            "127.0.0.1",
            0,
            token,
            exports,
            Clock.fixed(Instant.ofEpochMilli(Sender.START), ZoneOffset.UTC),
            Optional.empty()));
  }

  RunningServer(ServerSettings settings) throws StartException {
    this.settings = settings;
    server = TaillightServer.start(settings);
  }

  /** Reads JSON that is written with single quotes. */
  public static JsonNode json(String text) {
    return parse(text.replace('\'', '"'));
  }

  public String url() {
    return server.url();
  }

  public int port() {
    return URI.create(url()).getPort();
  }

  public void restart() throws StartException {
    server.close();
    server = TaillightServer.start(settings);
  }

  /** Restarts it with a clock that has moved on. */
  public void restartAfter(Duration time) throws StartException {
    settings =
        new ServerSettings(
            settings.data(),
            settings.host(),
            0,
            settings.token(),
            settings.exports(),
            Clock.offset(settings.clock(), time),
            settings.tls());
    restart();
  }

  /** Writes to a log of the project {@code local}. Each entry is JSON with single quotes. */
  public void write(String log, String... entries) {
    send(
            "POST",
            "/v2/entries:write",
            "{'logName': 'projects/local/logs/%s', 'resource': {'type': 'global'}, 'entries': [%s]}"
                .formatted(log, String.join(",", entries)))
        .ok();
  }

  public JsonNode routing() {
    return get("/api/projects/local/routing").ok();
  }

  public ManagedChannel channel() {
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port()))
            .usePlaintext()
            .build();
    channels.add(channel);
    return channel;
  }

  public Answer get(String path, String... headers) {
    return call("GET", path, new byte[0], headers).join();
  }

  /** Sends JSON that is written with single quotes. */
  public Answer send(String method, String path, String body) {
    return call(method, path, body.replace('\'', '"').getBytes(UTF_8)).join();
  }

  public CompletableFuture<Answer> call(
      String method, String path, byte[] body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .method(method, BodyPublishers.ofByteArray(body))
            .header("Content-Type", "application/json");
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString())
        .thenApply(
            response -> new Answer(response.statusCode(), response.headers(), response.body()));
  }

  public void report(Report report) {
    Answer answer = call("POST", Protocol.REPORTS, Wire.encode(report)).join();
    assertThat(answer.status()).as(answer.body()).isEqualTo(204);
  }

  public JsonNode entries(String filter) {
    byte[] body =
        Wire.encode(
            Map.of("resourceNames", List.of("projects/-"), "filter", filter, "pageSize", 1000));
    return call("POST", "/v2/entries:list", body).join().ok().path("entries");
  }

  @Override
  public void close() {
    channels.forEach(ManagedChannel::shutdownNow);
    server.close();
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
