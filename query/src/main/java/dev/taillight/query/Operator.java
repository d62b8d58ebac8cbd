package dev.taillight.query;

import java.util.Arrays;

/** The comparisons. */
public enum Operator {
  EQUAL("="),
  NOT_EQUAL("!="),
  LESS("<"),
  AT_MOST("<="),
  GREATER(">"),
  AT_LEAST(">="),
  /** A substring of text, a search below a structure, and equality on all else. */
  HAS(":");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  static Operator of(String symbol) {
    return Arrays.stream(values())
        .filter(each -> each.symbol.equals(symbol))
        .findAny()
        .orElseThrow();
  }

  /** Whether it holds between two values that {@code compareTo} puts in this order. */
  public boolean holds(int order) {
    return switch (this) {
      case EQUAL, HAS -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case GREATER -> order > 0;
      case AT_LEAST -> order >= 0;
    };
  }

  /** The same, for values that have no order. */
  boolean holdsUnordered(boolean equal) {
    return this == NOT_EQUAL ? !equal : equal && (this == EQUAL || this == HAS);
  }
}
