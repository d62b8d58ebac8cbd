package dev.taillight.query;

import dev.taillight.model.entry.LogEntry;

/** A checked query in the Logging query language. Immutable, and safe to share among threads. */
@SuppressWarnings("DoNotCallSuggester")
public final class Query {
  public static final int MAX_LENGTH = 20_000;

  private Query() {}

  /**
   * Reads a query. An empty one matches every entry.
   *
   * @throws QueryException if the text is not a valid query
   */
  public static Query parse(String text) {
    throw new UnsupportedOperationException();
  }

  public boolean matches(LogEntry entry) {
    throw new UnsupportedOperationException();
  }
}
