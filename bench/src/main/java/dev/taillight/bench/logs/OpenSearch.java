package dev.taillight.bench.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.bench.ServerProcess;
import dev.taillight.model.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One OpenSearch node on loopback, with one index that is tuned for these searches. */
final class OpenSearch implements Ask.Answerer, AutoCloseable {
  private static final String SETTINGS =
      """
      {"settings": {"number_of_shards": 1, "number_of_replicas": 0, "refresh_interval": "30s", "codec": "best_compression",
                    "translog.durability": "request", "translog.flush_threshold_size": "2gb"},
       "mappings": {"dynamic_templates": [{"rest": {"match_mapping_type": "string", "mapping": {"type": "keyword"}}}],
                    "properties": {"time": {"type": "date_nanos"}, "receive_time": {"type": "date_nanos"},
                                   "message": {"type": "text", "norms": false}, "exception": {"type": "text", "norms": false}}}}
      """;

  private final Process process;
  private final String index;

  /** Takes the folder that conda-forge's package is installed in, and one for its data. */
  OpenSearch(Path prefix, Path data) throws IOException, InterruptedException {
    Path home = prefix.resolve("libexec/opensearch");
    // It writes into these, and the package lacks the first two.
    List<Path> own =
        Stream.of("plugins", "extensions", "config", "logs").map(home::resolve).toList();
    for (Path folder : own) {
      Files.createDirectories(folder);
    }
    int port = ServerProcess.freePort();
    index = "http://127.0.0.1:" + port + "/logs";
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      // It refuses to run as root.
      UserPrincipal nobody =
          data.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
      for (Path folder : Stream.concat(own.stream(), Stream.of(data)).toList()) {
        Files.setOwner(folder, nobody);
      }
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    command.add(home.resolve("bin/opensearch").toString());
    Stream.of(
            "discovery.type=single-node",
            "network.host=127.0.0.1",
            "http.port=" + port,
            "transport.port=" + ServerProcess.freePort(),
            "path.data=" + data.resolve("data"),
            "path.logs=" + data.resolve("logs"),
            "indices.memory.index_buffer_size=25%",
            "cluster.routing.allocation.disk.threshold_enabled=false")
        .forEach(setting -> command.add("-E" + setting));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(data.resolveSibling("opensearch.log").toFile());
    builder.environment().put("OPENSEARCH_JAVA_OPTS", "-Xms4g -Xmx4g");
    builder.environment().put("OPENSEARCH_JAVA_HOME", prefix.resolve("lib/jvm").toString());
    process = builder.start();
    while (true) {
      try {
        Http.call("PUT", index, SETTINGS.getBytes(UTF_8));
        return;
      } catch (ConnectException e) {
        if (process.waitFor(500, TimeUnit.MILLISECONDS)) {
          throw new IOException(
              "OpenSearch did not start. See opensearch.log in the work folder.", e);
        }
      }
    }
  }

  static byte[] bulkOf(List<JsonNode> entries) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (JsonNode entry : entries) {
      Map<String, String> fields = Flat.of(entry);
      fields.values().removeIf(String::isEmpty);
      body.writeBytes("{\"index\":{}}\n".getBytes(UTF_8));
      body.writeBytes(Wire.encode(fields));
      body.write('\n');
    }
    return body.toByteArray();
  }

  double load(Bodies bulks) throws IOException, InterruptedException {
    return bulks.sendAll(body -> {
      if (Http.json(Http.call("POST", index + "/_bulk?filter_path=errors", body))
          .path("errors")
          .asBoolean(true)) {
        throw new IOException("OpenSearch refused some entries.");
      }
    });
  }

  /** Merges the index into its smallest and fastest form, and gives its bytes. */
  long settle() throws IOException {
    for (String call :
        List.of("_refresh", "_forcemerge?max_num_segments=1", "_refresh", "_flush")) {
      Http.call("POST", index + "/" + call, new byte[0]);
    }
    return Http.json(Http.call("GET", index + "/_stats/store", new byte[0]))
        .at("/_all/primaries/store/size_in_bytes")
        .asLong();
  }

  @Override
  public Ask.Answer answer(Ask ask) throws IOException {
    Object job = Map.of("term", Map.of("job_id", ask.job()));
    List<Object> filters =
        switch (ask.kind()) {
          case NEWEST -> List.of(job);
          case STEP_ERRORS ->
              List.of(
                  job,
                  Map.of("term", Map.of("step_id", ask.text())),
                  Map.of(
                      "terms",
                      Map.of("severity", List.of("ERROR", "CRITICAL", "ALERT", "EMERGENCY"))));
          case HISTOGRAM ->
              List.of(
                  job,
                  Map.of(
                      "range",
                      Map.of(
                          "time",
                          Map.of("gte", ask.start().toString(), "lt", ask.end().toString()))));
          // It finds whole tokens, which is less than the others are asked.
          case RARE_TEXT, COMMON_TEXT ->
              List.of(Map.of("match_phrase", Map.of("message", ask.text())));
          case REGEX ->
              throw new IllegalArgumentException("OpenSearch has no pattern over a text's tokens.");
        };
    Map<String, Object> request =
        new HashMap<>(
            Map.of("query", Map.of("bool", Map.of("filter", filters)), "track_total_hits", false));
    if (ask.kind() == Ask.Kind.HISTOGRAM) {
      request.put("size", 0);
      request.put(
          "aggs",
          Map.of(
              "bins",
              Map.of(
                  "date_histogram",
                  Map.of("field", "time", "fixed_interval", "1m"),
                  "aggs",
                  Map.of("by", Map.of("terms", Map.of("field", "severity"))))));
    } else {
      request.put("size", Ask.PAGE);
      request.put("sort", List.of(Map.of("time", "desc")));
    }
    long start = System.nanoTime();
    byte[] bytes = Http.call("POST", index + "/_search?request_cache=false", Wire.encode(request));
    long end = System.nanoTime();
    JsonNode answer = Http.json(bytes);
    long total = 0;
    for (JsonNode bin : answer.at("/aggregations/bins/buckets")) {
      total += bin.path("doc_count").asLong();
    }
    return Ask.Answer.since(
        start,
        end,
        ask.kind() == Ask.Kind.HISTOGRAM
            ? List.of(Long.toString(total))
            : answer.findValuesAsText("insert_id"));
  }

  @Override
  public void close() throws InterruptedException {
    process.destroy();
    process.waitFor();
  }
}
