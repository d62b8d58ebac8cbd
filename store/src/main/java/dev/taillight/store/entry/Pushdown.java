package dev.taillight.store.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.taillight.query.Filter;
import dev.taillight.query.Operator;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A question in SQL, for one segment. SQL decides only where it must agree with {@link
 * Filter#matches}, which gets the other rows:
 *
 * <ul>
 *   <li>If the summary lists a column's values, the filter itself is run on each of them.
 *   <li>On other text SQL decides the ASCII values, for which folding is lower-casing.
 *   <li>Times are compared as numbers.
 * </ul>
 */
final class Pushdown {
  /** Tests past this many are left to the filter, which keeps the SQL small. */
  private static final int MAX_TESTS = 128;

  private final Summary summary;
  private final Set<Column> reads = EnumSet.of(Column.LOG_NAME, Column.INSERT_ID);
  private final Verdict verdict;
  private int tests;

  /** The rows that surely match, and those that may. The second has all of the first. */
  private record Verdict(Sql surely, Sql maybe) {
    static final Verdict UNKNOWN = new Verdict(Sql.FALSE, Sql.TRUE);

    static Verdict exactly(Sql condition) {
      return new Verdict(condition, condition);
    }

    Verdict and(Verdict other) {
      return new Verdict(surely.and(other.surely), maybe.and(other.maybe));
    }

    Verdict or(Verdict other) {
      return new Verdict(surely.or(other.surely), maybe.or(other.maybe));
    }

    Verdict not() {
      return new Verdict(maybe.not(), surely.not());
    }
  }

  Pushdown(Question question, Summary summary) {
    this.summary = summary;
    verdict = projects(question.projects()).and(translate(question.query().filter()));
  }

  Sql surely() {
    return verdict.surely();
  }

  Sql maybe() {
    return verdict.maybe();
  }

  /** The rows that only the filter can decide. */
  Sql undecided() {
    return maybe().equals(surely()) ? Sql.FALSE : maybe().and(surely().not());
  }

  /** The columns that the filter and an entry's key are made from. */
  Set<Column> reads() {
    return reads;
  }

  private Verdict projects(Set<String> projects) {
    Set<@Nullable String> known = summary.values().get(Column.PROJECT);
    if (projects.isEmpty()) {
      return Verdict.exactly(Sql.TRUE);
    }
    return Verdict.exactly(
        known == null
            ? Sql.in(Column.PROJECT, projects.stream().filter(Pushdown::isWellFormed).toList())
            : among(Column.PROJECT, known, projects::contains));
  }

  private Verdict translate(Filter filter) {
    if (filter instanceof Filter.AllOf all) {
      return all.parts().stream()
          .map(this::translate)
          .reduce(Verdict.exactly(Sql.TRUE), Verdict::and);
    } else if (filter instanceof Filter.AnyOf any) {
      return any.parts().stream()
          .map(this::translate)
          .reduce(Verdict.exactly(Sql.FALSE), Verdict::or);
    } else if (filter instanceof Filter.Not not) {
      return translate(not.negated()).not();
    } else if (tests > MAX_TESTS) {
      return unknown();
    } else if (filter instanceof Filter.OnField test) {
      return onField(test);
    }
    Filter.Anywhere anywhere = (Filter.Anywhere) filter;
    return Column.ALL.stream()
        .filter(column -> column.kind() != Column.Kind.DERIVED)
        .map(column -> onColumn(column, anywhere))
        .reduce(Verdict.exactly(Sql.FALSE), Verdict::or);
  }

  private Verdict onField(Filter.OnField test) {
    List<String> path = test.field().path();
    if (path.get(0).equals("timestamp")) {
      return onTime(TimeColumn.TIME, summary.times(), test);
    } else if (path.get(0).equals("receiveTimestamp")) {
      return onTime(TimeColumn.RECEIVE_TIME, TimeRange.ALL, test);
    }
    Column column = Column.holding(path);
    if (column == null) {
      return unknown();
    }
    // A payload's value is in one of the two columns, and a test fails on the one that lacks it.
    return summary.irregular().contains(column)
        ? onColumn(column, test).or(onColumn(Column.JSON_PAYLOAD, test))
        : onColumn(column, test);
  }

  private Verdict onTime(TimeColumn column, TimeRange range, Filter test) {
    if (!(test instanceof Filter.Compare compare)) {
      return Verdict.UNKNOWN;
    }
    Instant time = requireNonNull(compare.literal().time());
    if (!range.contains(time)) {
      return Verdict.exactly(Sql.of(compare.operator().holds(range.first().compareTo(time))));
    }
    tests++;
    return Verdict.exactly(byOrder(compare.operator(), order -> column.is(order, time)));
  }

  private Verdict onColumn(Column column, Filter test) {
    reads.add(column);
    Predicate<@Nullable String> passes =
        value -> test.matches(new Row().set(column, value).toEntry(Instant.EPOCH, Instant.EPOCH));
    Set<@Nullable String> known = summary.values().get(column);
    tests++;
    if (known != null) {
      return Verdict.exactly(among(column, known, passes));
    }
    Verdict present =
        switch (column.kind()) {
          case TEXT -> onText(column, test);
          case JSON ->
              decidedIf(
                  Sql.in(column, List.of(Row.EMPTY_JSON)), Sql.of(passes.test(Row.EMPTY_JSON)));
          case ENUM, DERIVED -> Verdict.UNKNOWN;
        };
    Verdict absent = Verdict.exactly(Sql.isNull(column));
    return passes.test(null) ? absent.or(present) : absent.not().and(present);
  }

  private static Sql among(Column column, Set<@Nullable String> known, Predicate<String> passes) {
    List<String> passing = known.stream().filter(Objects::nonNull).filter(passes).toList();
    boolean hasNull = known.contains(null);
    Sql present =
        passing.size() == known.size() - (hasNull ? 1 : 0) ? Sql.TRUE : Sql.in(column, passing);
    if (!hasNull) {
      return present;
    }
    Sql absent = Sql.isNull(column);
    boolean nullPasses = passes.test(null);
    if (known.size() == 1) {
      return Sql.of(nullPasses);
    }
    return nullPasses ? absent.or(present) : absent.not().and(present);
  }

  /** For the rows where the column is not null. */
  private static Verdict onText(Column column, Filter test) {
    if (test instanceof Filter.Compare compare) {
      return onText(column, compare.operator(), compare.literal().folded());
    } else if (test instanceof Filter.Anywhere anywhere) {
      return onText(column, Operator.HAS, anywhere.literal().folded());
    } else if (test instanceof Filter.Present) {
      // Whether empty text counts as present depends on the field.
      return decidedIf(Sql.of(column.sql() + " <> ''"), Sql.TRUE);
    }
    return Verdict.UNKNOWN;
  }

  private static Verdict onText(Column column, Operator operator, String folded) {
    if (!isWellFormed(folded)) {
      return Verdict.UNKNOWN;
    }
    String lower = "lower(" + column.sql() + ")";
    Sql isAscii = Sql.of("strlen(%1$s) = length(%1$s)".formatted(column.sql()));
    return decidedIf(
        isAscii,
        operator == Operator.HAS
            ? Sql.of("contains(" + lower + ", ?)", folded)
            : byOrder(
                operator,
                order ->
                    Sql.of(lower + (order < 0 ? " < ?" : order == 0 ? " = ?" : " > ?"), folded)));
  }

  private static Sql byOrder(Operator operator, IntFunction<Sql> is) {
    return IntStream.of(-1, 0, 1).filter(operator::holds).mapToObj(is).reduce(Sql.FALSE, Sql::or);
  }

  private static Verdict decidedIf(Sql decidable, Sql answer) {
    return new Verdict(decidable.and(answer), decidable.not().or(answer));
  }

  private Verdict unknown() {
    reads.addAll(Column.ALL);
    return Verdict.UNKNOWN;
  }

  /** Half of a surrogate pair would change on its way to DuckDB. */
  private static boolean isWellFormed(String text) {
    return UTF_8.newEncoder().canEncode(text);
  }
}
