package dev.taillight.query;

import dev.taillight.query.syntax.LoggingLexer;
import dev.taillight.query.syntax.LoggingParser.ConjunctionContext;
import dev.taillight.query.syntax.LoggingParser.DisjunctionContext;
import dev.taillight.query.syntax.LoggingParser.OperandContext;
import dev.taillight.query.syntax.LoggingParser.QueryContext;
import dev.taillight.query.syntax.LoggingParser.TestContext;
import dev.taillight.query.syntax.LoggingParser.UnaryContext;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The second step: a parse tree to a {@link Filter}, with its fields and values resolved. */
final class Checker {
  private final Errors errors;
  private final Names names;
  private final Calls calls;

  /** The operand and operator that a value, or each value of a list, is tested with. */
  private record Subject(Operand left, Token operator) {}

  Checker(Errors errors) {
    this.errors = errors;
    this.names = new Names(errors);
    this.calls = new Calls(errors, names);
  }

  Filter check(QueryContext query) {
    return query.conjunction() == null ? Filter.always() : conjunction(query.conjunction(), null);
  }

  private Filter conjunction(ConjunctionContext node, @Nullable Subject listed) {
    List<Filter> parts =
        node.disjunction().stream().map(part -> disjunction(part, listed)).toList();
    return parts.size() == 1 ? parts.getFirst() : new Filter.AllOf(parts);
  }

  private Filter disjunction(DisjunctionContext node, @Nullable Subject listed) {
    List<Filter> parts = node.unary().stream().map(part -> unary(part, listed)).toList();
    return parts.size() == 1 ? parts.getFirst() : new Filter.AnyOf(parts);
  }

  private Filter unary(UnaryContext node, @Nullable Subject listed) {
    boolean minus = node.MINUS() != null;
    if (minus) {
      Token next = (node.group() == null ? node.test() : node.group()).getStart();
      requireJoined(node.getStart(), next);
    }
    Filter filter;
    if (node.group() != null) {
      filter = conjunction(node.group().conjunction(), listed);
    } else if (listed == null) {
      filter = test(node.test());
    } else if (node.test().HAS() != null || node.test().operator != null) {
      throw errors.notAValue(node.test());
    } else if (minus && isNumber(node.test().left)) {
      return compare(listed, "-", node.test().left);
    } else {
      filter = compare(listed, "", node.test().left);
    }
    return minus || node.NOT() != null ? new Filter.Not(filter) : filter;
  }

  private Filter test(TestContext node) {
    if (node.STAR() != null) {
      return new Filter.Present(names.field(calls.name(node.left)));
    }
    if (node.operator == null) {
      return node.left.call() == null
          ? new Filter.Anywhere(new Literal(names.value(node.left.name())))
          : calls.condition(node.left.call());
    }
    Subject subject = new Subject(calls.operand(node.left), node.operator);
    if (node.group() != null) {
      return conjunction(node.group().conjunction(), subject);
    }
    if (node.MINUS() == null) {
      return compare(subject, "", node.right);
    }
    Token minus = node.MINUS().getSymbol();
    requireJoined(minus, node.right.getStart());
    if (!isNumber(node.right)) {
      throw errors.unexpected(minus);
    }
    return compare(subject, "-", node.right);
  }

  private Filter compare(Subject subject, String sign, OperandContext right) {
    Operand left = subject.left();
    String operator = subject.operator().getText();
    if (subject.operator().getType() == LoggingLexer.MATCH) {
      if (!left.type().mayBeText()) {
        throw errors.patternOnNonText(right, left.field());
      }
      return new Filter.Regex(left, names.pattern(calls.name(right)), operator.equals("=~"));
    }
    if (right.call() != null) {
      return new Filter.CompareTwo(left, Operator.of(operator), calls.operand(right));
    }
    String value = sign + names.value(right.name());
    Literal literal = new Literal(value);
    if (left.type() == FieldType.SEVERITY && literal.severity() == null) {
      throw errors.unknownSeverity(right, value);
    }
    if (left.type() == FieldType.TIMESTAMP && literal.time() == null) {
      throw errors.badTimestamp(right, value);
    }
    if (left.type() == FieldType.INT32 && !literal.isInt32()) {
      return Filter.never();
    }
    return new Filter.Compare(left, Operator.of(operator), literal);
  }

  /** A minus that stands alone is more likely pasted text than a negation. */
  private void requireJoined(Token minus, Token next) {
    if (next.getStartIndex() != minus.getStopIndex() + 1) {
      throw errors.unexpected(minus);
    }
  }

  private static boolean isNumber(OperandContext operand) {
    return operand.getText().matches("(?s)[0-9].*|Infinity");
  }
}
