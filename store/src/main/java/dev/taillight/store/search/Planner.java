package dev.taillight.store.search;

import static java.util.Objects.requireNonNull;

import dev.taillight.query.Clue;
import dev.taillight.query.Field;
import dev.taillight.query.Filter;
import dev.taillight.query.Operator;
import dev.taillight.store.block.Column;
import java.util.List;
import java.util.Set;

/** Gives each test of a filter to the columns that decide it. */
final class Planner {
  private final Deadline deadline;

  private Planner(Deadline deadline) {
    this.deadline = deadline;
  }

  static Plan of(Question question, Deadline deadline) {
    return Plan.allOf(
        List.of(
            new Planner(deadline).plan(question.query().filter()),
            new ReachTest(question.reach())));
  }

  private Plan plan(Filter filter) {
    return switch (filter) {
      case Filter.AllOf(List<Filter> parts) -> Plan.allOf(parts.stream().map(this::plan).toList());
      case Filter.AnyOf(List<Filter> parts) -> Plan.anyOf(parts.stream().map(this::plan).toList());
      case Filter.Not(Filter negated) -> new Plan.Not(plan(negated));
      case Filter.OnField test -> onField(test);
      case Filter.OnAnyField _ -> onAnyOf(Column.holding(List.of()), filter);
      case Filter.CompareTwo _ -> new EntryTest(filter, Column.ALL, deadline);
    };
  }

  private Plan onField(Filter.OnField test) {
    List<String> path = test.field().path();
    Set<Column> columns = Column.holding(path);
    if (columns.isEmpty()) {
      return test instanceof Filter.Compare compare && compare.left() instanceof Field
          ? new TimeTest(
              path.getFirst().equals("timestamp"),
              compare.operator(),
              requireNonNull(compare.literal().time()))
          : new EntryTest(test, columns, deadline);
    }
    // A test of one value fails on the columns that lack it, and so does a search of a structure.
    boolean byColumn =
        columns.size() == 1
            || !Column.isSpread(path)
            || test instanceof Filter.TermIn
            || (test instanceof Filter.Compare compare
                && compare.left() instanceof Field
                && compare.operator() == Operator.HAS);
    return byColumn ? onAnyOf(columns, test) : new EntryTest(test, columns, deadline);
  }

  private Plan onAnyOf(Set<Column> columns, Filter test) {
    Clue clue = test.clue();
    boolean hasOwnColumn =
        test instanceof Filter.OnField onField
            && columns.size() > 1
            && !Column.isSpread(onField.field().path());
    return Plan.anyOf(
        columns.stream()
            .<Plan>map(column ->
                new ColumnTest(
                    column, test, clue, hasOwnColumn && column == Column.JSON_PAYLOAD, deadline))
            .toList());
  }
}
