package dev.taillight.query;

import com.google.re2j.Pattern;
import dev.taillight.query.syntax.LoggingParser.CallContext;
import dev.taillight.query.syntax.LoggingParser.NameContext;
import dev.taillight.query.syntax.LoggingParser.OperandContext;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Checks the calls of functions: those that are conditions, and those that give values. */
final class Calls {
  private static final Set<FieldType> SAMPLED =
      Set.of(FieldType.TEXT, FieldType.JSON, FieldType.INT32, FieldType.INT64, FieldType.DOUBLE);

  private final Errors errors;
  private final Names names;

  Calls(Errors errors, Names names) {
    this.errors = errors;
    this.names = names;
  }

  Filter condition(CallContext call) {
    return switch (signatureOf(call)) {
      case LOG_ID -> new Filter.LogId(value(call, 0));
      case SOURCE -> source(call);
      case SAMPLE -> sample(call);
      case IP_IN_NET -> inNetwork(call);
      case SEARCH -> search(call);
      case CAST, REGEXP_EXTRACT, TIME_ZONE -> throw misused(call);
    };
  }

  Operand operand(OperandContext node) {
    CallContext call = node.call();
    if (call == null) {
      return names.field(node.name());
    }
    return switch (signatureOf(call)) {
      case CAST -> cast(call);
      case REGEXP_EXTRACT -> extract(call);
      default -> throw misused(call);
    };
  }

  /** Refuses a call in a place where only a name can stand. */
  NameContext name(OperandContext node) {
    if (node.call() != null) {
      throw misused(node.call());
    }
    return node.name();
  }

  private Filter source(CallContext call) {
    String parent = value(call, 0);
    require(parent.matches("(projects|folders|organizations|billingAccounts)/[^/]+"), call);
    return new Filter.Source(parent);
  }

  private Filter sample(CallContext call) {
    Operand of = operand(call.operand(0));
    Double fraction = Literal.parseDouble(value(call, 1));
    if (fraction == null || !(fraction > 0 && fraction <= 1) || !SAMPLED.contains(of.type())) {
      throw misused(call);
    }
    return new Filter.Sample(of, fraction);
  }

  private Filter inNetwork(CallContext call) {
    Network network = Network.parse(value(call, 1));
    if (network == null) {
      throw misused(call);
    }
    return new Filter.InNetwork(operand(call.operand(0)), network);
  }

  private Filter search(CallContext call) {
    int last = call.operand().size() - 1;
    List<Term> terms = Term.in(value(call, last));
    require(Names.isQuoted(name(call.operand(last))) && !terms.isEmpty(), call);
    Field field = last == 0 ? null : names.field(name(call.operand(0)));
    return new Filter.AllOf(
        terms.stream()
            .<Filter>map(term ->
                field == null ? new Filter.TermAnywhere(term) : new Filter.TermIn(field, term))
            .toList());
  }

  private Operand cast(CallContext call) {
    FieldType type = Cast.TYPES.get(value(call, 1).toUpperCase(Locale.ROOT));
    if (type == null) {
      throw misused(call);
    }
    ZoneId zone = ZoneOffset.UTC;
    if (call.operand().size() == 3) {
      CallContext option = call.operand(2).call();
      require(option != null && signatureOf(option) == Signature.TIME_ZONE, call);
      try {
        zone = ZoneId.of(value(option, 0));
      } catch (DateTimeException _) {
        throw misused(option);
      }
    }
    return new Cast(operand(call.operand(0)), type, zone);
  }

  private Operand extract(CallContext call) {
    Operand of = operand(call.operand(0));
    Pattern pattern = names.pattern(name(call.operand(1)));
    require(of.type().mayBeText() && pattern.groupCount() == 1, call);
    return new Operand.Extract(of, pattern);
  }

  private String value(CallContext call, int argument) {
    return names.value(name(call.operand(argument)));
  }

  private Signature signatureOf(CallContext call) {
    Signature signature = named(call);
    require(signature.allows(call.operand().size()), call);
    return signature;
  }

  private Signature named(CallContext call) {
    return Signature.named(call.getStart().getText().strip())
        .orElseThrow(() -> errors.unknownFunction(call.getStart()));
  }

  private void require(boolean holds, CallContext call) {
    if (!holds) {
      throw misused(call);
    }
  }

  private QueryException misused(CallContext call) {
    return errors.badArguments(call, named(call));
  }
}
