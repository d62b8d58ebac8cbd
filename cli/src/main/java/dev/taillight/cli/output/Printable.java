package dev.taillight.cli.output;

import java.util.HexFormat;

/** Keeps text from logs and jobs from driving a terminal. */
public final class Printable {
  private Printable() {}

  /**
   * The text on one line. Each character that could move the cursor, start an escape sequence or
   * reorder the line is spelled out as JSON would spell it, so JSON stays JSON.
   */
  public static String of(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isUnsafe(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  private static boolean isUnsafe(char c) {
    boolean separatorOrEmbedding = c >= 0x2028 && c <= 0x202e;
    boolean isolate = c >= 0x2066 && c <= 0x2069;
    boolean mark = c == 0x200e || c == 0x200f || c == 0x061c;
    return (Character.isISOControl(c) && c != '\t') || separatorOrEmbedding || isolate || mark;
  }
}
