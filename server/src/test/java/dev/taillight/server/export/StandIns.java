package dev.taillight.server.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.pubsub.v1.PublishRequest;
import com.google.pubsub.v1.PublishResponse;
import com.google.pubsub.v1.PublisherGrpc;
import com.google.pubsub.v1.PubsubMessage;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.taillight.server.RunningServer;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Cloud Storage, BigQuery and Pub/Sub on loopback, as far as their clients need them. */
final class StandIns implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern TABLE =
      Pattern.compile(".*/datasets/logs/tables(?:/(\\w+))?(/insertAll)?");

  final Map<String, String> objects = new ConcurrentHashMap<>();
  final Map<String, JsonNode> tables = new ConcurrentHashMap<>();
  final Map<String, List<JsonNode>> rows = new ConcurrentHashMap<>();
  final List<PubsubMessage> messages = new CopyOnWriteArrayList<>();
  volatile boolean down;

  private final HttpServer http;
  private final Server grpc;

  StandIns() throws IOException {
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    http = HttpServer.create(anyPort, 0);
    http.createContext("/", this::answer);
    http.start();
    grpc =
        NettyServerBuilder.forAddress(anyPort)
            .addService(
                new PublisherGrpc.PublisherImplBase() {
                  @Override
                  public void publish(
                      PublishRequest request, StreamObserver<PublishResponse> response) {
                    if (down || request.getMessagesCount() > 1000) {
                      response.onError(
                          Status.UNAVAILABLE.withDescription("Out of order.").asException());
                      return;
                    }
                    messages.addAll(request.getMessagesList());
                    response.onNext(
                        PublishResponse.newBuilder()
                            .addAllMessageIds(Collections.nCopies(request.getMessagesCount(), "1"))
                            .build());
                    response.onCompleted();
                  }
                })
            .build()
            .start();
  }

  Map<String, String> environment() {
    String web = "127.0.0.1:" + http.getAddress().getPort();
    return Map.of(
        "STORAGE_EMULATOR_HOST",
        "http://" + web,
        "BIGQUERY_EMULATOR_HOST",
        web,
        "PUBSUB_EMULATOR_HOST",
        "127.0.0.1:" + grpc.getPort());
  }

  @Override
  public void close() {
    http.stop(0);
    grpc.shutdownNow();
  }

  private void answer(HttpExchange call) throws IOException {
    try (call) {
      boolean zipped = "gzip".equals(call.getRequestHeaders().getFirst("Content-Encoding"));
      String body =
          new String(
              (zipped ? new GZIPInputStream(call.getRequestBody()) : call.getRequestBody())
                  .readAllBytes(),
              UTF_8);
      Matcher table = TABLE.matcher(call.getRequestURI().getPath());
      if (down) {
        refuse(call, 503, "Out of order.");
      } else if (table.matches()) {
        answerBigQuery(call, table, body);
      } else {
        upload(call, body);
      }
    }
  }

  private void upload(HttpExchange call, String body) throws IOException {
    List<String> parts =
        Pattern.compile("(?s)\r\n\r\n(.*?)\r\n--")
            .matcher(body)
            .results()
            .map(part -> part.group(1))
            .toList();
    JsonNode about = JSON.readTree(parts.get(0));
    if (call.getRequestURI().getQuery().contains("ifGenerationMatch=0")
        && objects.containsKey(about.path("name").asText())) {
      refuse(call, 412, "It exists.");
    } else {
      objects.put(about.path("name").asText(), parts.get(1));
      send(call, 200, about);
    }
  }

  private void answerBigQuery(HttpExchange call, Matcher path, String body) throws IOException {
    JsonNode request = JSON.readTree(body);
    String name =
        path.group(1) == null ? request.at("/tableReference/tableId").asText() : path.group(1);
    if (path.group(2) != null) {
      for (JsonNode row : request.path("rows")) {
        if (!fits(row.path("json"), tables.get(name).path("schema"))) {
          send(
              call,
              200,
              RunningServer.json(
                  "{'insertErrors': [{'index': 0, 'errors': [{'reason': 'invalid', 'message': 'no"
                      + " such field'}]}]}"));
          return;
        }
        rows.computeIfAbsent(name, _ -> new CopyOnWriteArrayList<>()).add(row.path("json"));
      }
      send(call, 200, Map.of());
      return;
    }
    if (!body.isEmpty()) {
      tables.merge(
          name,
          ((ObjectNode) request).put("type", "TABLE"),
          (old, patch) -> ((ObjectNode) old).set("schema", patch.path("schema")));
    }
    if (tables.containsKey(name)) {
      send(call, 200, tables.get(name));
    } else {
      refuse(call, 404, "No such table.");
    }
  }

  private static boolean fits(JsonNode value, JsonNode column) {
    if (value.isArray()) {
      return column.path("mode").asText().equals("REPEATED")
          && value.valueStream().allMatch(element -> fits(element, column));
    }
    return value
        .propertyStream()
        .allMatch(member ->
            column
                .path("fields")
                .valueStream()
                .anyMatch(field ->
                    field.path("name").asText().equals(member.getKey())
                        && fits(member.getValue(), field)));
  }

  private static void refuse(HttpExchange call, int status, String message) throws IOException {
    send(call, status, Map.of("error", Map.of("code", status, "message", message)));
  }

  private static void send(HttpExchange call, int status, Object body) throws IOException {
    byte[] bytes = JSON.writeValueAsBytes(body);
    call.getResponseHeaders().set("Content-Type", "application/json");
    call.sendResponseHeaders(status, bytes.length);
    call.getResponseBody().write(bytes);
  }
}
