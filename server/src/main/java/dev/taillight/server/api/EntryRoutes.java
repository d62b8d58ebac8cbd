package dev.taillight.server.api;

import com.google.rpc.Code;
import com.linecorp.armeria.common.HttpMethod;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.log.Severity;
import dev.taillight.query.Field;
import dev.taillight.server.entry.EntryJson;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.http.Routes;
import dev.taillight.store.block.EntryKey;
import dev.taillight.store.block.Micros;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.search.Arrivals;
import dev.taillight.store.search.FieldCounts;
import dev.taillight.store.search.Histogram;
import dev.taillight.store.search.Order;
import dev.taillight.store.search.Page;
import dev.taillight.store.search.Question;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the console and the commands ask about entries beyond Google's API. */
public final class EntryRoutes {
  private static final int MOST_BINS = 1000;
  private static final int MOST_FIELDS = 20;
  private static final int MOST_ENTRIES = 1000;

  private final EntrySearch search;
  private final EntryStore store;

  interface Asking {
    @Nullable List<@Nullable String> resourceNames();

    @Nullable String filter();
  }

  record CountRequest(@Nullable List<@Nullable String> resourceNames, @Nullable String filter)
      implements Asking {}

  record HistogramRequest(
      @Nullable List<@Nullable String> resourceNames,
      @Nullable String filter,
      @Nullable String start,
      @Nullable String end,
      @Nullable Integer bins)
      implements Asking {}

  record FieldsRequest(
      @Nullable List<@Nullable String> resourceNames,
      @Nullable String filter,
      @Nullable List<@Nullable String> fields,
      @Nullable Integer limit)
      implements Asking {}

  record AroundRequest(
      @Nullable List<@Nullable String> resourceNames,
      @Nullable String filter,
      @Nullable String timestamp,
      @Nullable String insertId,
      @Nullable Integer lines)
      implements Asking {}

  record TailRequest(
      @Nullable List<@Nullable String> resourceNames,
      @Nullable String filter,
      @Nullable String after)
      implements Asking {}

  record Bin(String start, Map<String, Long> counts) {}

  record ValueCount(String value, long count) {}

  record FieldView(String field, List<ValueCount> values, int distinct, boolean complete) {}

  public EntryRoutes(EntrySearch search) {
    this.search = search;
    this.store = search.store();
  }

  public void addTo(Routes routes) {
    routes.json(
        HttpMethod.POST,
        "exact:/api/entries:count",
        call -> Map.of("count", store.count(questionOf(call.json(CountRequest.class)))));
    routes.json(
        HttpMethod.POST,
        "exact:/api/entries:check",
        call -> Map.of("filter", questionOf(call.json(CountRequest.class)).query().toString()));
    routes.json(
        HttpMethod.POST,
        "exact:/api/entries:histogram",
        call -> histogram(call.json(HistogramRequest.class)));
    routes.json(
        HttpMethod.POST,
        "exact:/api/entries:fields",
        call -> fields(call.json(FieldsRequest.class)));
    routes.json(
        HttpMethod.POST,
        "exact:/api/entries:around",
        call -> around(call.json(AroundRequest.class)));
    routes.json(
        HttpMethod.POST, "exact:/api/entries:tail", call -> tail(call.json(TailRequest.class)));
  }

  private Object histogram(HistogramRequest request) throws IOException {
    Question question = questionOf(request);
    int most = within("bins", request.bins(), 60, MOST_BINS);
    Optional<Instant> start =
        request.start() != null
            ? Optional.of(timeOf("start", request.start()))
            : edgeOf(question, Order.OLDEST_FIRST);
    Optional<Instant> end =
        request.end() != null
            ? Optional.of(timeOf("end", request.end()))
            : edgeOf(question, Order.NEWEST_FIRST).map(last -> last.plusMillis(1));
    if (start.isEmpty() || end.isEmpty() || !start.get().isBefore(end.get())) {
      if (request.start() != null && request.end() != null) {
        throw ApiException.invalid("start must be before end.");
      }
      return Map.of("binMillis", 0, "bins", List.of());
    }
    Instant first = start.get().truncatedTo(ChronoUnit.MILLIS);
    Duration span =
        Duration.between(first, end.get()).plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
    Duration width = Duration.ofMillis(Math.ceilDiv(span.toMillis(), most));
    int count = (int) Math.ceilDiv(span.toMillis(), width.toMillis());
    Histogram histogram =
        store.tally(
            question.between(start.get(), end.get()), () -> new Histogram(first, width, count));
    List<Bin> bins = new ArrayList<>();
    for (int bin = 0; bin < count; bin++) {
      Map<String, Long> counts = new HashMap<>();
      for (Severity severity : Severity.values()) {
        if (histogram.count(bin, severity) > 0) {
          counts.put(severity.name(), histogram.count(bin, severity));
        }
      }
      bins.add(new Bin(first.plusMillis(bin * width.toMillis()).toString(), counts));
    }
    return Map.of("binMillis", width.toMillis(), "bins", bins);
  }

  private Object fields(FieldsRequest request) throws IOException {
    Question question = questionOf(request);
    List<String> paths = textsOf(request.fields());
    if (paths.isEmpty() || paths.size() > MOST_FIELDS) {
      throw ApiException.invalid(
          "fields must hold 1 to %d paths, such as severity.".formatted(MOST_FIELDS));
    }
    int limit = within("limit", request.limit(), 10, MOST_ENTRIES);
    List<FieldView> views = new ArrayList<>();
    for (String path : paths) {
      Field field = Field.parse(path);
      FieldCounts tally = store.tally(question, () -> new FieldCounts(field));
      Map<String, Long> counts = tally.counts();
      List<ValueCount> values =
          counts.entrySet().stream()
              .map(each -> new ValueCount(each.getKey(), each.getValue()))
              .sorted(
                  Comparator.comparingLong(ValueCount::count)
                      .reversed()
                      .thenComparing(ValueCount::value))
              .limit(limit)
              .toList();
      views.add(new FieldView(path, values, counts.size(), tally.isComplete()));
    }
    return Map.of("fields", views);
  }

  private Object around(AroundRequest request) throws IOException {
    Question question = questionOf(request);
    int lines = within("lines", request.lines(), 20, MOST_ENTRIES - 1);
    // No entry has an empty project, so this key lies just before the entry's own.
    EntryKey place =
        new EntryKey(
            timeOf("timestamp", request.timestamp()),
            Objects.requireNonNullElse(request.insertId(), ""),
            "");
    return Map.of(
        "before",
            jsonOf(store.listFrom(question, Order.NEWEST_FIRST, lines, place).entries().reversed()),
        "from", jsonOf(store.listFrom(question, Order.OLDEST_FIRST, lines + 1, place).entries()));
  }

  private Object tail(TailRequest request) throws IOException {
    Question question = questionOf(request);
    Arrivals arrivals =
        store.arrivals(
            question,
            request.after() == null ? store.mark() : Micros.of(timeOf("after", request.after())),
            MOST_ENTRIES);
    return Map.of(
        "entries",
            jsonOf(arrivals.entries().stream().sorted(Comparator.comparing(EntryKey::of)).toList()),
        "after", Micros.toInstant(arrivals.mark(), 0).toString(),
        "more", arrivals.more());
  }

  private Optional<Instant> edgeOf(Question question, Order order) throws IOException {
    Page page = store.list(question, order, 1, "");
    if (page.entries().isEmpty() && !page.nextPageToken().isEmpty()) {
      throw new ApiException(
          Code.DEADLINE_EXCEEDED, "The search takes too long. Narrow it, or give start and end.");
    }
    return page.entries().stream().findFirst().map(LogEntry::timestamp);
  }

  private Question questionOf(Asking request) {
    return search.question(
        textsOf(request.resourceNames()), Objects.requireNonNullElse(request.filter(), ""));
  }

  private static List<Map<String, Object>> jsonOf(List<LogEntry> entries) {
    return entries.stream().map(EntryJson::fieldsOf).toList();
  }

  private static List<String> textsOf(@Nullable List<@Nullable String> given) {
    return given == null ? List.of() : given.stream().map(String::valueOf).toList();
  }

  private static int within(String name, @Nullable Integer given, int otherwise, int most) {
    if (given != null && (given < 1 || given > most)) {
      throw ApiException.invalid("%s must be from 1 to %d, not %d.".formatted(name, most, given));
    }
    return given == null ? otherwise : given;
  }

  private static Instant timeOf(String name, @Nullable String text) {
    try {
      if (text != null && text.matches("\\d{4}-.*")) {
        return OffsetDateTime.parse(text).toInstant();
      }
    } catch (DateTimeParseException _) {
      // Refused below.
    }
    throw ApiException.invalid("%s must be a time like 2027-01-31T09:30:00Z.".formatted(name));
  }
}
