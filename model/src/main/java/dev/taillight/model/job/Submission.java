package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.log.LogLevels;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What is known of a job before it runs.
 *
 * @param engine {@code spark}, {@code flink} or {@code direct}
 * @param steps the graph, each composite before its parts and each producer before its consumers
 * @param options the pipeline options that were set, as text, with secrets removed
 * @param levels the log levels that the job starts with
 */
public record Submission(
    long time,
    String engine,
    String engineVersion,
    String beamVersion,
    boolean streaming,
    List<Step> steps,
    Map<String, String> options,
    LogLevels levels)
    implements JobUpdate {

  public Submission {
    steps = List.copyOf(steps);
    options = Collections.unmodifiableMap(new TreeMap<>(options));
    requireNonNull(levels, "levels");
  }

  @Override
  public String key() {
    return "";
  }
}
