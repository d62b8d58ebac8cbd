package dev.taillight.query;

/** A query that cannot run: where, why and what to do. Its message has all three on one line. */
public final class QueryException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final Span span;
  private final String problem;
  private final String remedy;

  QueryException(ErrorCode code, Span span, String problem, String remedy) {
    super("Invalid query at character %d: %s %s".formatted(span.start() + 1, problem, remedy));
    this.code = code;
    this.span = span;
    this.problem = problem;
    this.remedy = remedy;
  }

  public ErrorCode code() {
    return code;
  }

  /** The text to underline. */
  public Span span() {
    return span;
  }

  /** What is wrong, as a sentence. */
  public String problem() {
    return problem;
  }

  /** What to write instead, as a sentence. */
  public String remedy() {
    return remedy;
  }
}
