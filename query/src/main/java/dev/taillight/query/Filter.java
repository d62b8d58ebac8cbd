package dev.taillight.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.re2j.Pattern;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.log.Severity;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A checked query as plain data. {@link #matches} is the one definition of what it means. */
public sealed interface Filter {
  static Filter always() {
    return new AllOf(List.of());
  }

  static Filter never() {
    return new AnyOf(List.of());
  }

  boolean matches(LogEntry entry);

  /** What a text must hold to pass this test, if it is one of values. */
  default Clue clue() {
    return Clue.NONE;
  }

  /** The tests that are left once AND, OR and NOT are taken away. */
  default Stream<Filter> tests() {
    return switch (this) {
      case AllOf(List<Filter> parts) -> parts.stream().flatMap(Filter::tests);
      case AnyOf(List<Filter> parts) -> parts.stream().flatMap(Filter::tests);
      case Not(Filter negated) -> negated.tests();
      case OnField _, OnAnyField _, CompareTwo _ -> Stream.of(this);
    };
  }

  /** A test that an entry passes if any of its values does, the two timestamps aside. */
  sealed interface OnAnyField extends Filter {
    boolean isIn(@Nullable Object value);

    @Override
    default boolean matches(LogEntry entry) {
      return (entry.jsonPayload() != null && isIn(entry.jsonPayload()))
          || (entry.textPayload() != null && isIn(entry.textPayload()))
          || (entry.severity() != Severity.DEFAULT && isIn(entry.severity()))
          || isIn(entry.logName())
          || isIn(entry.insertId())
          || isIn(entry.resource())
          || isIn(entry.labels())
          || isIn(entry.otherFields());
    }
  }

  /** A test of one field or of a function of it. */
  sealed interface OnOperand extends OnField {
    Operand left();

    @Override
    default Field field() {
      return left().field();
    }
  }

  /** A test of the log's name. */
  sealed interface OnLogName extends OnField {
    @Override
    default Field field() {
      return Field.LOG_NAME;
    }
  }

  /** A test of one field, whose answer depends on no other part of the entry. */
  sealed interface OnField extends Filter {
    Field field();
  }

  record AllOf(List<Filter> parts) implements Filter {
    public AllOf {
      parts = List.copyOf(parts);
    }

    @Override
    public boolean matches(LogEntry entry) {
      for (Filter part : parts) {
        if (!part.matches(entry)) {
          return false;
        }
      }
      return true;
    }
  }

  record AnyOf(List<Filter> parts) implements Filter {
    public AnyOf {
      parts = List.copyOf(parts);
    }

    @Override
    public boolean matches(LogEntry entry) {
      for (Filter part : parts) {
        if (part.matches(entry)) {
          return true;
        }
      }
      return false;
    }
  }

  record Not(Filter negated) implements Filter {
    @Override
    public boolean matches(LogEntry entry) {
      return !negated.matches(entry);
    }
  }

  record Compare(Operand left, Operator operator, Literal literal) implements OnOperand {
    @Override
    public boolean matches(LogEntry entry) {
      return left.anyValue(entry, value -> literal.test(value, operator));
    }

    @Override
    public Clue clue() {
      return left instanceof Field && left.type().mayBeText() ? literal.clue(operator) : Clue.NONE;
    }
  }

  /** A comparison with a function's value, which is converted as a written value would be. */
  record CompareTwo(Operand left, Operator operator, Operand right) implements Filter {
    @Override
    public boolean matches(LogEntry entry) {
      return right.anyValue(
          entry,
          value -> {
            String text = Cast.textOf(value, ZoneOffset.UTC);
            return text != null && new Compare(left, operator, new Literal(text)).matches(entry);
          });
    }
  }

  /** {@code field:*} */
  record Present(Field field) implements OnField {
    @Override
    public boolean matches(LogEntry entry) {
      return field.isPresent(entry);
    }
  }

  /** {@code =~} if {@code wanted}, else {@code !~}. Both fail on what is not text. */
  record Regex(Operand left, Pattern pattern, boolean wanted) implements OnOperand {
    @Override
    public boolean matches(LogEntry entry) {
      return left.anyValue(
          entry, value -> value instanceof String text && pattern.matcher(text).find() == wanted);
    }

    @Override
    public Clue clue() {
      return wanted && left instanceof Field ? Clue.ofPattern(pattern.pattern()) : Clue.NONE;
    }
  }

  /** {@code log_id("id")} */
  record LogId(String id) implements OnLogName {
    @Override
    public boolean matches(LogEntry entry) {
      return entry.logId().equals(id);
    }
  }

  /** {@code source(projects/ID)} */
  record Source(String parent) implements OnLogName {
    @Override
    public boolean matches(LogEntry entry) {
      return entry.logName().startsWith(parent)
          && entry.logName().startsWith("/logs/", parent.length());
    }
  }

  /** {@code sample(field, fraction)}. Its hash must never change, or stored samples would. */
  record Sample(Operand left, double fraction) implements OnOperand {
    @Override
    public boolean matches(LogEntry entry) {
      return left.anyValue(
          entry,
          value -> {
            String text = value instanceof Boolean ? null : Cast.textOf(value, ZoneOffset.UTC);
            return text != null
                && (double)
                            (Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong()
                                >>> 11)
                        / 0x1p53
                    <= fraction;
          });
    }
  }

  /** {@code ip_in_net(field, "network")} */
  record InNetwork(Operand left, Network network) implements OnOperand {
    @Override
    public boolean matches(LogEntry entry) {
      return left.anyValue(
          entry, value -> value instanceof String text && network.contains(Network.parse(text)));
    }
  }

  /** One term of {@code SEARCH(field, "text")}. */
  record TermIn(Field field, Term term) implements OnField {
    @Override
    public boolean matches(LogEntry entry) {
      return field.anyValue(entry, term::isIn);
    }

    @Override
    public Clue clue() {
      return term.clue();
    }
  }

  /** One term of {@code SEARCH("text")}. */
  record TermAnywhere(Term term) implements OnAnyField {
    @Override
    public boolean isIn(@Nullable Object value) {
      return term.isIn(value);
    }

    @Override
    public Clue clue() {
      return term.clue();
    }
  }

  /** A lone value, which means {@code :} on any field. */
  record Anywhere(Literal literal) implements OnAnyField {
    @Override
    public boolean isIn(@Nullable Object value) {
      return literal.isIn(value);
    }

    @Override
    public Clue clue() {
      return literal.clue(Operator.HAS);
    }
  }
}
