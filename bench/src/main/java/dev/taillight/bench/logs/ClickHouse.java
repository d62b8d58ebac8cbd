package dev.taillight.bench.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** ClickHouse inside a Node process, which times each statement itself. */
final class ClickHouse implements Ask.Answerer, AutoCloseable {
  private static final String SCRIPT =
      """
      const session = new (require("chdb").Session)(process.argv[1]);
      require("readline").createInterface({ input: process.stdin }).on("line", (sql) => {
        const start = performance.now();
        const rows = session.query(sql, "JSONEachRow");
        console.log(JSON.stringify({ millis: performance.now() - start, rows }));
      });
      """;

  private final Process process;
  private final Writer statements;
  private final BufferedReader answers;

  /** Takes the folder that has {@code node_modules/chdb}, and one for its data. */
  ClickHouse(Path home, Path data) throws IOException {
    process =
        new ProcessBuilder("node", "-e", SCRIPT, data.toString())
            .directory(home.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    statements = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
    run("CREATE DATABASE bench");
    run(
        "CREATE TABLE bench.logs (%s) ENGINE = MergeTree ORDER BY (job_id, time) SETTINGS fsync_after_insert = 1"
            .formatted(
                Flat.FIELDS.keySet().stream()
                    .map(name -> name + " " + typeOf(name))
                    .collect(Collectors.joining(", "))));
  }

  static String rowOf(JsonNode entry) {
    return Flat.of(entry).entrySet().stream()
        .map(field ->
            field.getKey().endsWith("time")
                ? field.getValue().replace("Z", "")
                : field
                    .getValue()
                    .replace("\\", "\\\\")
                    .replace("\t", "\\t")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r"))
        .collect(Collectors.joining("\t", "", "\n"));
  }

  /** Returns the seconds that it took. */
  double load(Path rows) throws IOException {
    return run("INSERT INTO bench.logs FROM INFILE '" + rows + "' FORMAT TabSeparated")
            .path("millis")
            .asDouble()
        / 1000;
  }

  /** Merges the table into its smallest and fastest form, and gives its bytes. */
  long settle() throws IOException {
    run("OPTIMIZE TABLE bench.logs FINAL");
    return rowsOf(
            run(
                "SELECT sum(bytes_on_disk) AS bytes FROM system.parts WHERE table = 'logs' AND"
                    + " active"))
        .getFirst()
        .path("bytes")
        .asLong();
  }

  @Override
  public Ask.Answer answer(Ask ask) throws IOException {
    String job = "job_id = '" + ask.job() + "'";
    String where =
        switch (ask.kind()) {
          case NEWEST -> job;
          case STEP_ERRORS ->
              job
                  + " AND step_id = '"
                  + ask.text()
                  + "' AND severity IN ('ERROR', 'CRITICAL', 'ALERT', 'EMERGENCY')";
          case HISTOGRAM ->
              job
                  + " AND time >= %d AND time < %d"
                      .formatted(ask.start().getEpochSecond(), ask.end().getEpochSecond());
          case RARE_TEXT, COMMON_TEXT ->
              "positionCaseInsensitive(message, '" + ask.text() + "') > 0";
          case REGEX -> "match(message, '" + ask.text() + "')";
        };
    boolean histogram = ask.kind() == Ask.Kind.HISTOGRAM;
    JsonNode answer =
        run(
            histogram
                ? "SELECT toStartOfMinute(time) AS bin, severity, count() AS n FROM bench.logs"
                    + " WHERE "
                    + where
                    + " GROUP BY bin, severity"
                : "SELECT * FROM bench.logs WHERE "
                    + where
                    + " ORDER BY time DESC LIMIT "
                    + Ask.PAGE);
    List<JsonNode> rows = rowsOf(answer);
    return new Ask.Answer(
        answer.path("millis").asDouble(),
        histogram
            ? List.of(Long.toString(rows.stream().mapToLong(row -> row.path("n").asLong()).sum()))
            : rows.stream().map(row -> row.path("insert_id").asText()).toList());
  }

  @Override
  public void close() throws InterruptedException {
    process.destroy();
    process.waitFor();
  }

  private static String typeOf(String field) {
    if (field.endsWith("time")) {
      return "DateTime64(6, 'UTC') CODEC(Delta, ZSTD(3))";
    }
    return (Set.of("message", "exception", "insert_id", "work").contains(field)
            ? "String"
            : "LowCardinality(String)")
        + " CODEC(ZSTD(3))";
  }

  private JsonNode run(String sql) throws IOException {
    statements.write(sql + "\n");
    statements.flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException("ClickHouse failed on: " + sql);
    }
    return Http.json(answer.getBytes(UTF_8));
  }

  private static List<JsonNode> rowsOf(JsonNode answer) throws IOException {
    List<JsonNode> rows = new ArrayList<>();
    for (String line : answer.path("rows").asText().lines().toList()) {
      rows.add(Http.json(line.getBytes(UTF_8)));
    }
    return rows;
  }
}
