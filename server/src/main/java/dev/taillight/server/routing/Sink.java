package dev.taillight.server.routing;

import com.google.logging.v2.LogExclusion;
import com.google.logging.v2.LogSink;
import com.google.rpc.Code;
import dev.taillight.query.Filter;
import dev.taillight.query.Query;
import dev.taillight.server.error.ApiException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A sink, checked and ready to judge entries.
 *
 * @param name such as {@code projects/P/sinks/ID}
 * @param exclusions the filters of those that are enabled, by their full names
 */
public record Sink(
    String name, LogSink settings, Target target, Query filter, Map<String, Query> exclusions) {
  private static final int MOST_EXCLUSIONS = 50;
  private static final List<String> AUDIT_LOGS =
      Stream.of("cloudaudit", "externalaudit")
          .flatMap(service ->
              Stream.of("activity", "system_event", "access_transparency")
                  .map(log -> "LOG_ID(\"%s.googleapis.com/%s\")".formatted(service, log)))
          .toList();
  private static final Query AUDIT = Query.parse(String.join(" OR ", AUDIT_LOGS));
  private static final Query NOT_AUDIT = Query.parse("NOT " + String.join(" AND NOT ", AUDIT_LOGS));

  static Sink of(String name, LogSink settings) {
    Names.requireDescription(settings.getDescription());
    if (settings.getExclusionsCount() > MOST_EXCLUSIONS) {
      throw new ApiException(
          Code.RESOURCE_EXHAUSTED, "A sink has at most 50 exclusions. Join some with OR.");
    }
    Map<String, Query> exclusions = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (LogExclusion exclusion : settings.getExclusionsList()) {
      Names.requireNew("an exclusion", exclusion.getName());
      Names.requireDescription(exclusion.getDescription());
      if (!taken.add(exclusion.getName())) {
        throw new ApiException(
            Code.ALREADY_EXISTS,
            "The sink already has an exclusion '%s'. Update that, or use another name."
                .formatted(exclusion.getName()));
      }
      Query filter = filterOf(exclusion.getFilter());
      if (filter.filter().equals(Filter.always())) {
        throw ApiException.invalid(
            "An exclusion needs a filter. To route nothing, disable the sink.");
      }
      if (!exclusion.getDisabled()) {
        exclusions.put(exclusionName(name, exclusion), filter);
      }
    }
    return new Sink(
        name, settings, Target.of(settings), filterOf(settings.getFilter()), exclusions);
  }

  static Sink builtIn(String parent, String id) {
    Query filter = id.equals(Names.REQUIRED) ? AUDIT : NOT_AUDIT;
    LogSink settings =
        LogSink.newBuilder()
            .setName(id)
            .setDestination(Target.ofBucket(Names.globalBucket(parent, id)))
            .setFilter(filter.toString())
            .build();
    return new Sink(Names.sink(parent, id), settings, Target.of(settings), filter, Map.of());
  }

  static String exclusionName(String sink, LogExclusion exclusion) {
    return sink + "/exclusions/" + exclusion.getName();
  }

  private static Query filterOf(String text) {
    Query query = Query.parse(text);
    if (query
        .filter()
        .tests()
        .anyMatch(test ->
            test instanceof Filter.OnField on
                && on.field().path().getFirst().equals("errorGroups"))) {
      throw ApiException.invalid(
          "An entry has no errorGroups yet as it is routed. Filter by its severity or text.");
    }
    return query;
  }
}
