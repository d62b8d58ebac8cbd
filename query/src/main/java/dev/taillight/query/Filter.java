package dev.taillight.query;

import com.google.re2j.Pattern;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.log.Severity;
import java.util.List;

/** A checked query as plain data. {@link #matches} is the one definition of what it means. */
public sealed interface Filter {
  Filter ALWAYS = new AllOf(List.of());
  Filter NEVER = new AnyOf(List.of());

  boolean matches(LogEntry entry);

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

  record Compare(Field field, Operator operator, Literal literal) implements OnField {
    @Override
    public boolean matches(LogEntry entry) {
      return field.anyValue(entry, value -> literal.test(value, operator));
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
  record Regex(Field field, Pattern pattern, boolean wanted) implements OnField {
    @Override
    public boolean matches(LogEntry entry) {
      return field.anyValue(
          entry, value -> value instanceof String text && pattern.matcher(text).find() == wanted);
    }
  }

  /** {@code log_id("id")} */
  record LogId(String id) implements OnField {
    private static final Field LOG_NAME = new Field(List.of("logName"), FieldType.TEXT, true);

    @Override
    public Field field() {
      return LOG_NAME;
    }

    @Override
    public boolean matches(LogEntry entry) {
      return entry.logId().equals(id);
    }
  }

  /** A lone value: {@code :} on every value that is present, the two timestamps aside. */
  record Anywhere(Literal literal) implements Filter {
    @Override
    public boolean matches(LogEntry entry) {
      return (entry.jsonPayload() != null && literal.isIn(entry.jsonPayload()))
          || (entry.textPayload() != null && literal.isIn(entry.textPayload()))
          || (entry.severity() != Severity.DEFAULT && literal.isIn(entry.severity()))
          || literal.isIn(entry.logName())
          || literal.isIn(entry.insertId())
          || literal.isIn(entry.resource())
          || literal.isIn(entry.labels())
          || literal.isIn(entry.otherFields());
    }
  }
}
