package dev.taillight.query;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.taillight.query.syntax.LoggingLexer;
import dev.taillight.query.syntax.LoggingParser.CallContext;
import dev.taillight.query.syntax.LoggingParser.ConjunctionContext;
import dev.taillight.query.syntax.LoggingParser.DisjunctionContext;
import dev.taillight.query.syntax.LoggingParser.NameContext;
import dev.taillight.query.syntax.LoggingParser.OperandContext;
import dev.taillight.query.syntax.LoggingParser.QueryContext;
import dev.taillight.query.syntax.LoggingParser.TestContext;
import dev.taillight.query.syntax.LoggingParser.UnaryContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The second step: a parse tree to a {@link Filter}, with its fields and values resolved. */
final class Checker {
  private static final String LOG_ID = "log_id";
  private static final Set<String> UNSUPPORTED =
      Set.of("source", "sample", "ip_in_net", "cast", "time_zone", "regexp_extract", "search");

  private final Errors errors;
  private long patternCost;

  /** The field and operator that a value, or each value of a list, is tested with. */
  private record Subject(Field field, Token operator) {}

  Checker(Errors errors) {
    this.errors = errors;
  }

  Filter check(QueryContext query) {
    return query.conjunction() == null ? Filter.ALWAYS : conjunction(query.conjunction(), null);
  }

  private Filter conjunction(ConjunctionContext node, @Nullable Subject listed) {
    List<Filter> parts =
        node.disjunction().stream().map(part -> disjunction(part, listed)).toList();
    return parts.size() == 1 ? parts.get(0) : new Filter.AllOf(parts);
  }

  private Filter disjunction(DisjunctionContext node, @Nullable Subject listed) {
    List<Filter> parts = node.unary().stream().map(part -> unary(part, listed)).toList();
    return parts.size() == 1 ? parts.get(0) : new Filter.AnyOf(parts);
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
      return compare(listed, "-", name(node.test().left));
    } else {
      filter = compare(listed, "", name(node.test().left));
    }
    return minus || node.NOT() != null ? new Filter.Not(filter) : filter;
  }

  private Filter test(TestContext node) {
    if (node.STAR() != null) {
      return new Filter.Present(field(name(node.left)));
    }
    if (node.operator == null) {
      return node.left.call() == null
          ? new Filter.Anywhere(new Literal(value(node.left.name())))
          : logId(node.left.call());
    }
    Subject subject = new Subject(field(name(node.left)), node.operator);
    if (node.group() != null) {
      return conjunction(node.group().conjunction(), subject);
    }
    if (node.MINUS() == null) {
      return compare(subject, "", name(node.right));
    }
    Token minus = node.MINUS().getSymbol();
    requireJoined(minus, node.right.getStart());
    if (!isNumber(node.right)) {
      throw errors.unexpected(minus);
    }
    return compare(subject, "-", name(node.right));
  }

  private Filter compare(Subject subject, String sign, NameContext node) {
    Field field = subject.field();
    String value = sign + value(node);
    if (subject.operator().getType() == LoggingLexer.MATCH) {
      if (field.type() != FieldType.TEXT && field.type() != FieldType.JSON) {
        throw errors.patternOnNonText(node, field);
      }
      return new Filter.Regex(
          field, pattern(node, value), subject.operator().getText().equals("=~"));
    }
    Literal literal = new Literal(value);
    if (field.type() == FieldType.SEVERITY && literal.severity() == null) {
      throw errors.unknownSeverity(node, value);
    }
    if (field.type() == FieldType.TIMESTAMP && literal.time() == null) {
      throw errors.badTimestamp(node, value);
    }
    if (field.type() == FieldType.INT32 && !literal.isInt32()) {
      return Filter.NEVER;
    }
    return new Filter.Compare(field, Operator.of(subject.operator().getText()), literal);
  }

  private Pattern pattern(NameContext node, String pattern) {
    if (node.getStart().getType() != LoggingLexer.QUOTED) {
      throw errors.unquotedPattern(node);
    }
    PatternSurvey survey = new PatternSurvey(pattern);
    if (survey.wouldNeverCompile()) {
      throw errors.unfoldablePattern(node);
    }
    patternCost += survey.cost();
    if (patternCost > PatternSurvey.LIMIT) {
      throw errors.patternsTooLarge(node);
    }
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw errors.badPattern(node, e.getDescription());
    }
  }

  private Filter logId(CallContext call) {
    if (!functionName(call).equals(LOG_ID) || call.operand().size() != 1) {
      throw refuse(call);
    }
    return new Filter.LogId(value(name(call.operand(0))));
  }

  private NameContext name(OperandContext operand) {
    if (operand.call() != null) {
      throw refuse(operand.call());
    }
    return operand.name();
  }

  private QueryException refuse(CallContext call) {
    String name = functionName(call);
    if (name.equals(LOG_ID)) {
      return errors.badLogId(call);
    }
    return UNSUPPORTED.contains(name)
        ? errors.unsupportedFunction(call.getStart())
        : errors.unknownFunction(call.getStart());
  }

  private static String functionName(CallContext call) {
    return call.getStart().getText().strip().toLowerCase(Locale.ROOT);
  }

  private Field field(NameContext node) {
    Schema schema = Schema.LOG_ENTRY;
    List<String> path = new ArrayList<>();
    for (Token part : parts(node)) {
      Schema child = schema.child(Syntax.valueOf(part));
      if (child == null) {
        throw errors.unknownField(part, String.join(".", path), schema.childNames());
      }
      path.add(child.name());
      schema = child;
    }
    return new Field(path, schema.type(), schema.defaulted());
  }

  private String value(NameContext node) {
    List<Token> parts = parts(node);
    if (parts.size() > 1 && !node.QUOTED().isEmpty()) {
      throw errors.notAValue(node);
    }
    return parts.stream().map(Syntax::valueOf).collect(Collectors.joining("."));
  }

  private List<Token> parts(NameContext node) {
    for (int i = 1; i < node.parts.size(); i++) {
      Token before = node.parts.get(i - 1);
      if (node.parts.get(i).getStartIndex() != before.getStopIndex() + ".".length() + 1) {
        throw errors.unexpected(node.DOT(i - 1).getSymbol());
      }
    }
    return node.parts;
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
