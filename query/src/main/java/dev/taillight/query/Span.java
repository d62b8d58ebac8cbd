package dev.taillight.query;

/** A part of a query's text, in UTF-16 offsets from 0. The end is exclusive. */
public record Span(int start, int end) {
  public Span {
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("No span runs from %d to %d.".formatted(start, end));
    }
  }
}
