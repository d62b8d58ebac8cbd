package dev.taillight.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;

/** A listing for people. With no items it prints no table, and says so on standard error. */
final class TableListing implements Listing {
  private final Table table;
  private final Columns columns;
  private final Runnable ifEmpty;
  private boolean empty = true;

  TableListing(PrintWriter out, Columns columns, Runnable ifEmpty) {
    table = new Table(out, columns.headings());
    this.columns = columns;
    this.ifEmpty = ifEmpty;
  }

  @Override
  public void add(JsonNode item) {
    empty = false;
    table.add(columns.cells(item), columns.below(item));
  }

  @Override
  public void flush() {
    if (!empty) {
      table.flush();
    }
  }

  @Override
  public void end() {
    flush();
    if (empty) {
      ifEmpty.run();
    }
  }
}
