package dev.taillight.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Prints a list as it arrives: as a table, or as one JSON array with an item on each line. */
public interface Listing {
  void add(JsonNode item);

  /** Prints what has been added so far. */
  void flush();

  void end();

  /** How to show an item in a table. */
  interface Columns {
    List<String> headings();

    List<String> cells(JsonNode item);

    /** Lines to print indented below the item's row. */
    default String below(JsonNode item) {
      return "";
    }
  }
}
