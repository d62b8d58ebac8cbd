package dev.taillight.analysis.bigquery;

import dev.taillight.analysis.bigquery.BigQueryJob.State;
import dev.taillight.model.job.BigQueryRead;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows BigQuery jobs through the lines that BigQueryIO logs about them. */
public final class BigQueryLines {
  public static final String LOGGERS = "org.apache.beam.sdk.io.gcp.bigquery.";
  public static final String ID_START = "beam_bq_job_";

  /** Temporary tables are named as jobs are. */
  private static final Pattern ID =
      Pattern.compile(
          "(?<!tableId=)\\b"
              + ID_START
              + "(EXPORT|QUERY|COPY|LOAD|TEMP_TABLE_LOAD|SCHEMA_UPDATE)_[\\w-]+");

  private static final Pattern REFERENCE =
      Pattern.compile("\\{jobId=[\\w-]+(?:, location=([\\w-]+))?(?:, projectId=([\\w.:-]+))?");
  private static final Map<Pattern, State> MEANINGS = new LinkedHashMap<>();

  static {
    MEANINGS.put(
        Pattern.compile(
            "Load job \\S+ succeeded|Job \\S+ completed successfully|BigQuery extract job"
                + " completed|Query job \\S+ completed|job \\S+ succeeded, so"),
        State.SUCCEEDED);
    MEANINGS.put(Pattern.compile("Load job \\S+ failed,|job \\S+ is failed"), State.FAILED);
    MEANINGS.put(Pattern.compile("BigQuery job .* completed in state DONE"), State.ENDED);
    MEANINGS.put(
        Pattern.compile(
            "Started BigQuery job|Starting (BigQuery extract|copy) job|Loading (\\d+ files|zero"
                + " rows)|Exporting query results|job \\S+ started|Still waiting for BigQuery job"),
        State.RUNNING);
  }

  private final List<BigQueryRead> reads;
  private final Map<String, BigQueryJob> jobs = new LinkedHashMap<>();

  public BigQueryLines(List<BigQueryRead> reads) {
    this.reads = reads;
  }

  /** Takes the lines in the order logged. */
  public void add(long time, String step, String message) {
    Matcher id = ID.matcher(message);
    Optional<State> told =
        MEANINGS.entrySet().stream()
            .filter(each -> each.getKey().matcher(message).lookingAt())
            .map(Map.Entry::getValue)
            .findFirst();
    if (told.isEmpty() || !id.find()) {
      return;
    }
    BigQueryJob known = jobs.getOrDefault(id.group(), begun(id.group(), id.group(1), time, step));
    Matcher reference = REFERENCE.matcher(message);
    boolean referred = reference.find();
    boolean movesOn =
        known.state() == State.RUNNING
            || (known.state() == State.ENDED && told.get() != State.RUNNING);
    jobs.put(
        known.id(),
        new BigQueryJob(
            known.id(),
            known.type(),
            referred && reference.group(2) != null ? reference.group(2) : known.project(),
            referred && reference.group(1) != null ? reference.group(1) : known.location(),
            movesOn ? told.get() : known.state(),
            known.startTime(),
            known.endTime() == 0 && told.get() != State.RUNNING ? time : known.endTime(),
            known.step(),
            between(message, "Statistics: ", "\0")
                .filter(text -> !text.equals("null"))
                .orElse(known.statistics()),
            between(message, " retry: ", ". Next job id").orElse(known.error()),
            known.query()));
  }

  /** In the order begun. */
  public List<BigQueryJob> jobs() {
    return List.copyOf(jobs.values());
  }

  private BigQueryJob begun(String id, String named, long time, String step) {
    BigQueryJob.Type type =
        switch (named) {
          case "EXPORT" -> BigQueryJob.Type.EXTRACT;
          case "QUERY" -> BigQueryJob.Type.QUERY;
          case "COPY" -> BigQueryJob.Type.COPY;
          default -> BigQueryJob.Type.LOAD;
        };
    Optional<BigQueryRead> read =
        reads.stream()
            .filter(each ->
                each.token().isEmpty()
                    ? (step + "/").startsWith(each.step() + "/")
                    : id.contains(each.token()))
            .findFirst();
    return new BigQueryJob(
        id,
        type,
        "",
        "",
        State.RUNNING,
        time,
        0,
        read.map(BigQueryRead::step).orElse(step),
        "",
        "",
        type == BigQueryJob.Type.QUERY ? read.map(BigQueryRead::query).orElse("") : "");
  }

  private static Optional<String> between(String message, String start, String end) {
    int from = message.indexOf(start);
    int to = message.lastIndexOf(end);
    return from < 0
        ? Optional.empty()
        : Optional.of(message.substring(from + start.length(), to > from ? to : message.length()));
  }
}
