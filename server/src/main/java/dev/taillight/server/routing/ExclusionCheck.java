package dev.taillight.server.routing;

import com.google.logging.v2.LogExclusion;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.query.Filter;
import dev.taillight.query.Query;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells whether an exclusion would drop the entries by which Taillight explains a job. */
public final class ExclusionCheck {
  private static final String PURPOSE = "dataflow.googleapis.com/log_type";

  /** Fields whose values differ from job to job, so that some job's entries will pass a test. */
  private static final Set<String> OPEN =
      Set.of("resource", "labels", "timestamp", "receiveTimestamp", "insertId");

  private ExclusionCheck() {}

  /** Empty if it would not. A test of an entry's text is taken to be aimed at other entries. */
  public static String warningFor(String sink, LogExclusion exclusion) {
    if (exclusion.getDisabled() || !Names.idOf(sink).equals(Names.DEFAULT)) {
      return "";
    }
    Filter filter = Query.parse(exclusion.getFilter()).filter();
    List<String> purposes =
        Stream.of(LogPurpose.SYSTEM, LogPurpose.SUPPORTABILITY)
            .filter(purpose ->
                samples(Names.parentOf(sink), purpose).anyMatch(entry -> may(filter, entry, true)))
            .map(LogPurpose::label)
            .toList();
    return purposes.isEmpty()
        ? ""
        : ("This exclusion drops %s entries, which explain a job: its messages, stragglers and"
                + " remedies. To keep them, add  NOT labels.\"%s\"=(system OR supportability)  to"
                + " its filter.")
            .formatted(String.join(" and ", purposes), PURPOSE);
  }

  private static Stream<LogEntry> samples(String parent, LogPurpose purpose) {
    return logsWith(purpose)
        .flatMap(log ->
            Stream.of(Severity.INFO, Severity.WARNING, Severity.ERROR)
                .map(severity ->
                    new LogEntry(
                        parent + "/logs/dataflow.googleapis.com%2F" + log.id(),
                        new Resource("dataflow_step", Map.of()),
                        Instant.EPOCH,
                        Instant.EPOCH,
                        severity,
                        "",
                        Map.of(PURPOSE, purpose.label()),
                        null,
                        null,
                        Map.of())));
  }

  private static Stream<LogType> logsWith(LogPurpose purpose) {
    return switch (purpose) {
      case SYSTEM -> Stream.of(LogType.JOB_MESSAGE, LogType.SYSTEM);
      case SUPPORTABILITY -> Stream.of(LogType.JOB_MESSAGE, LogType.WORKER, LogType.WORKER_STARTUP);
    };
  }

  /** Whether the filter can give the wanted answer for an entry like this one. */
  private static boolean may(Filter filter, LogEntry like, boolean wanted) {
    return switch (filter) {
      case Filter.Not(Filter negated) -> may(negated, like, !wanted);
      case Filter.AllOf(List<Filter> parts) -> may(parts, wanted, like, wanted);
      case Filter.AnyOf(List<Filter> parts) -> may(parts, !wanted, like, wanted);
      case Filter.OnField test -> isOpen(test.field().path()) || test.matches(like) == wanted;
      case Filter.OnAnyField _, Filter.CompareTwo _ -> filter.matches(like) == wanted;
    };
  }

  private static boolean isOpen(List<String> path) {
    return OPEN.contains(path.getFirst())
        && !path.contains(PURPOSE)
        && !path.equals(List.of("resource", "type"));
  }

  private static boolean may(List<Filter> parts, boolean each, LogEntry like, boolean wanted) {
    Predicate<Filter> can = part -> may(part, like, wanted);
    return each ? parts.stream().allMatch(can) : parts.stream().anyMatch(can);
  }
}
