package dev.taillight.cli.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints rows in columns. Rows are held until {@link #flush}, and a column never narrows, so a
 * table can be printed in parts.
 */
public final class Table {
  private static final String INDENT = "    ";

  private final PrintWriter out;
  private final int[] widths;
  private final List<Row> held = new ArrayList<>();

  private record Row(List<String> cells, String below) {}

  public Table(PrintWriter out, List<String> headings) {
    this.out = out;
    widths = new int[headings.size()];
    add(headings, "");
  }

  /** Adds a row, and lines to print indented below it. */
  public void add(List<String> cells, String below) {
    List<String> safe =
        cells.stream().map(cell -> cell.isEmpty() ? "-" : Printable.of(cell)).toList();
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], width(safe.get(i)));
    }
    held.add(new Row(safe, below));
  }

  public void flush() {
    int last = widths.length - 1;
    for (Row row : held) {
      for (int i = 0; i < last; i++) {
        String cell = row.cells().get(i);
        out.print(cell + " ".repeat(widths[i] - width(cell) + 2));
      }
      out.println(row.cells().get(last));
      row.below().lines().forEach(line -> out.println(INDENT + Printable.of(line)));
    }
    held.clear();
    out.flush();
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
