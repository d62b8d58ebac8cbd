package dev.taillight.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;

/** A listing for scripts. */
final class JsonListing implements Listing {
  private final PrintWriter out;
  private boolean empty = true;

  JsonListing(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void add(JsonNode item) {
    out.print(empty ? "[\n" : ",\n");
    out.print(Printable.of(item.toString()));
    empty = false;
  }

  @Override
  public void flush() {
    out.flush();
  }

  @Override
  public void end() {
    out.print(empty ? "[]\n" : "\n]\n");
    flush();
  }
}
