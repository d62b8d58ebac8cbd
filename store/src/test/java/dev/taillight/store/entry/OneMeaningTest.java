package dev.taillight.store.entry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.entry.Resource;
import dev.taillight.model.log.Severity;
import dev.taillight.query.Field;
import dev.taillight.query.Query;
import dev.taillight.store.block.EntryKey;
import dev.taillight.store.block.Micros;
import dev.taillight.store.search.FieldCounts;
import dev.taillight.store.search.Histogram;
import dev.taillight.store.search.Order;
import dev.taillight.store.search.Question;
import dev.taillight.store.search.Reach;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The store gives what {@link Query#matches} gives, wherever the entries lie. */
class OneMeaningTest {
  /** Text on which case folding, SQL and the orders of UTF-8 and UTF-16 disagree. */
  private static final List<String> TEXTS =
      List.of(
          "", "a", "A", "a/b", "A0", "_", "%", "'", "\0", "?", "12", "ss", "ß", "k", "\u212A", "İ",
          "i", "ﬁ", "fi", "é", "e\u0301", "a\u00AD", "😀", "\uFFFD", "error", "true");

  private static final List<String> FIELDS =
      List.of(
          "logName",
          "resource",
          "resource.type",
          "resource.labels",
          "resource.labels.job_id",
          "resource.labels.step_id",
          "resource.labels.zone",
          "labels",
          "labels.team",
          "insertId",
          "textPayload",
          "jsonPayload",
          "jsonPayload.message",
          "jsonPayload.message",
          "jsonPayload.message.inner",
          "jsonPayload.thread",
          "jsonPayload.exception",
          "jsonPayload.extra",
          "trace",
          "httpRequest.status");

  private static final List<String> ORDERINGS = List.of("=", "!=", "<", "<=", ">", ">=", ":");

  @TempDir Path folder;
  private Random random;
  private Instant received = Instant.EPOCH;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void listAndCountAgreeWithTheEvaluator(long seed) throws IOException {
    random = new Random(seed);
    List<LogEntry> written = new ArrayList<>();
    // A summary lists the values of the small segments, but cannot for the large one.
    try (EntryStore store = Stores.open(folder, Stores.EACH_BATCH)) {
      int sealed = 0;
      for (int size : List.of(40, 1200, 5)) {
        write(store, size, written);
        Stores.awaitSealed(folder, ++sealed);
      }
    }
    try (EntryStore store = Stores.open(folder, Stores.NEVER)) {
      write(store, 30, written);
      write(store, 30, written);
      // So many small batches are joined in memory.
      for (int i = 0; i < 40; i++) {
        write(store, 2, written);
      }
      for (int i = 0; i < 300; i++) {
        check(store, written, Query.parse(query(2)));
      }
      check(
          store,
          written,
          Query.parse(Stream.generate(this::test).limit(300).collect(Collectors.joining(" OR "))));
    }
  }

  private void check(EntryStore store, List<LogEntry> written, Query query) throws IOException {
    Set<String> projects = pick(List.of(Set.of(), Set.of(), Set.of("p"), Set.of("P", "none")));
    Order order = pick(List.of(Order.values()));
    Map<EntryKey, List<LogEntry>> expected =
        new TreeMap<>(
            order == Order.OLDEST_FIRST
                ? Comparator.<EntryKey>naturalOrder()
                : Comparator.<EntryKey>reverseOrder());
    for (LogEntry entry : written) {
      if (query.matches(entry) && (projects.isEmpty() || projects.contains(entry.project()))) {
        expected.computeIfAbsent(EntryKey.of(entry), _ -> new ArrayList<>()).add(entry);
      }
    }

    Question question =
        new Question(
            "",
            (_, log) ->
                projects.isEmpty() || projects.contains(log.split("/", -1)[1])
                    ? List.of(Reach.Cut.NOTHING)
                    : List.of(),
            query);
    assertThat(store.count(question)).as("%s", query).isEqualTo(expected.size());
    List<LogEntry> listed =
        Stores.all(store, question, order, 1 + expected.size() / (1 + random.nextInt(3)));
    assertThat(listed.stream().map(EntryKey::of).toList())
        .as("%s", query)
        .isEqualTo(List.copyOf(expected.keySet()));
    assertThat(listed)
        .as("%s", query)
        .allMatch(entry -> expected.get(EntryKey.of(entry)).contains(entry));
    checkTallies(store, question, listed);
  }

  private void checkTallies(EntryStore store, Question question, List<LogEntry> listed)
      throws IOException {
    Field field = Field.parse(pick(FIELDS));
    assertThat(store.tally(question, () -> new FieldCounts(field)).counts())
        .as("%s of %s", field, question.query())
        .isEqualTo(
            listed.stream()
                .flatMap(entry -> field.textsIn(entry).stream())
                .collect(Collectors.groupingBy(text -> text, Collectors.counting())));

    Instant start = Instant.EPOCH.minusNanos(2000);
    Histogram histogram =
        store.tally(question, () -> new Histogram(start, Duration.ofNanos(2000), 2));
    int bin = random.nextInt(2);
    Severity severity = pick(List.of(Severity.values()));
    assertThat(histogram.count(bin, severity))
        .isEqualTo(
            listed.stream()
                .filter(entry ->
                    entry.severity() == severity
                        && Math.floorDiv(Duration.between(start, entry.timestamp()).toNanos(), 2000)
                            == bin)
                .count());
  }

  private void write(EntryStore store, int size, List<LogEntry> written) throws IOException {
    Stores.append(store, batch(size, written));
    received = Micros.toInstant(store.mark(), 0);
    written
        .subList(written.size() - size, written.size())
        .replaceAll(entry -> Stores.receivedAt(received, entry));
  }

  private List<LogEntry> batch(int size, List<LogEntry> written) {
    for (int i = 0; i < size; i++) {
      LogEntry twin = !written.isEmpty() && random.nextInt(8) == 0 ? pick(written) : null;
      Map<String, Object> payload =
          random.nextInt(4) == 0 ? null : some(this::json, "message", "thread", "extra");
      if (payload != null) {
        payload.putAll(some(this::text, "exception"));
      }
      written.add(
          new LogEntry(
              twin != null
                  ? twin.logName()
                  : "projects/"
                      + pick(List.of("p", "P", "q"))
                      + "/logs/"
                      + pick(List.of("a%2Fb", "k")),
              new Resource(text(), some(this::text, "job_id", "step_id", "zone")),
              twin != null ? twin.timestamp() : time(),
              time(),
              pick(List.of(Severity.values())),
              twin != null ? twin.insertId() : text(),
              some(this::text, "team"),
              payload == null && random.nextInt(8) > 0 ? text() + text() : null,
              payload,
              random.nextBoolean()
                  ? Map.of()
                  : Map.of("trace", text(), "httpRequest", Map.of("status", 12L))));
    }
    return List.copyOf(written.subList(written.size() - size, written.size()));
  }

  private <V> Map<String, V> some(Supplier<V> values, String... keys) {
    Map<String, V> map = new HashMap<>();
    Arrays.stream(keys)
        .filter(_ -> random.nextInt(4) > 0)
        .forEach(key -> map.put(key, values.get()));
    return map;
  }

  private Object json() {
    return switch (random.nextInt(20)) {
      case 0 -> null;
      case 1 -> 12.0;
      case 2 -> true;
      case 3 -> List.of(text(), 12L);
      case 4 -> Map.of("inner", text());
      default -> text();
    };
  }

  private String query(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(5)) {
      case 1 -> "(" + query(depth - 1) + " AND " + query(depth - 1) + ")";
      case 2 -> "(" + query(depth - 1) + " OR " + query(depth - 1) + ")";
      case 3 -> "NOT (" + query(depth - 1) + ")";
      default -> test();
    };
  }

  private String test() {
    String value =
        '"'
            + pick(List.of(text(), pick(TEXTS), pick(TEXTS), pick(List.of("NULL_VALUE", "\uD83D"))))
            + '"';
    return switch (random.nextInt(20)) {
      case 7 ->
          "SEARCH("
              + pick(List.of("", pick(FIELDS) + ", "))
              + '"'
              + pick(TEXTS)
              + pick(List.of("a", " k", "`a/b`"))
              + "\")";
      case 8 -> "sample(" + pick(List.of("insertId", "jsonPayload.message", "trace")) + ", 0.5)";
      case 9 ->
          "cast("
              + pick(List.of(pick(FIELDS), "timestamp", "severity"))
              + ", "
              + pick(List.of("STRING", "INT64", "BOOL"))
              + ")"
              + pick(ORDERINGS)
              + value;
      case 10 ->
          "regexp_extract(jsonPayload.message, \"(.)$\")"
              + pick(ORDERINGS)
              + pick(List.of(value, "cast(insertId, STRING)"));
      case 11 ->
          pick(
              List.of(
                  "source(projects/p)",
                  "receiveTimestamp" + pick(ORDERINGS) + '"' + received + '"'));
      case 0 -> "severity" + pick(ORDERINGS) + pick(List.of(Severity.values()));
      case 1, 2 ->
          pick(List.of("timestamp", "receiveTimestamp")) + pick(ORDERINGS) + '"' + time() + '"';
      case 3 -> value;
      case 4 -> pick(List.of(pick(FIELDS), pick(FIELDS), "timestamp", "severity")) + ":*";
      case 5 ->
          pick(List.of("jsonPayload.message", "textPayload", "resource.type"))
              + pick(List.of("=~", "!~"))
              + pick(List.of("\"", "\"(?i)"))
              + value.substring(1).replace("?", ".?");
      case 6 -> "log_id(" + pick(List.of("a/b", "k", "K")) + ")";
      default -> pick(FIELDS) + pick(ORDERINGS) + value;
    };
  }

  private String text() {
    return random.nextInt(4) == 0 ? pick(TEXTS) : pick(TEXTS) + pick(TEXTS);
  }

  /** Close together, on both sides of the epoch and of a microsecond. */
  private Instant time() {
    return Instant.EPOCH.plusNanos(500L * (random.nextInt(12) - 6));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
