package dev.taillight.server.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;

/** Cuts text to a size in UTF-8. */
public final class Clip {
  private static final String MARK = "...";

  private Clip() {}

  /** The text if it fits, else as many whole characters as fit with an ellipsis after them. */
  public static String toBytes(String text, int limit) {
    if (text.length() <= limit / 3 || text.getBytes(UTF_8).length <= limit) {
      return text;
    }
    CharBuffer rest = CharBuffer.wrap(text);
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(rest, ByteBuffer.allocate(limit - MARK.length()), true);
    return text.substring(0, rest.position()) + MARK;
  }
}
