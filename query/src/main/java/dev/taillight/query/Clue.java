package dev.taillight.query;

import java.util.ArrayList;
import java.util.List;

/**
 * What a text must hold to pass a test, so that a store can rule text out without the test.
 *
 * @param pieces each is part of the text, once that is folded
 * @param onlyAscii whether that is sure only of ASCII text
 * @param onlyText whether no number, boolean or null can pass
 * @param enough whether every text that has the pieces passes
 */
public record Clue(List<String> pieces, boolean onlyAscii, boolean onlyText, boolean enough) {
  public static final Clue NONE = new Clue(List.of(), false, false, false);

  public Clue {
    pieces = List.copyOf(pieces);
  }

  /**
   * The runs of plain characters that lie outside a pattern's groups and repeats. It gives up at
   * what it does not know, since a piece too many would lose entries.
   */
  static Clue ofPattern(String pattern) {
    List<String> pieces = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    int depth = 0;
    for (int at = 0; at < pattern.length(); at++) {
      char next = pattern.charAt(at);
      boolean plain = next < 0x80 && "\\.+*?()|[{^$".indexOf(next) < 0;
      switch (next) {
        case '\\' -> {
          next = pattern.charAt(++at);
          plain = next < 0x80 && !Character.isLetterOrDigit(next);
          if (!plain && "dDsSwWbBAz".indexOf(next) < 0) {
            return NONE;
          }
        }
        case '[' -> at = endOfClass(pattern, at);
        case '(' -> depth++;
        case ')' -> depth--;
        case '*', '?', '{' -> {
          if (pattern.startsWith(")", at - 1)
              && pattern.substring(0, at).matches("(?s).*\\(\\?[-imsU]*\\)")) {
            // A repeat after flags applies to what came before them.
            return NONE;
          }
          run.setLength(Math.max(0, run.length() - 1));
          at = next == '{' ? endOfRepeat(pattern, at) : at;
        }
        default -> {}
      }
      if (at < 0 || (next == '|' && !plain && depth == 0)) {
        return NONE;
      }
      if (plain && depth == 0) {
        run.append(next);
      } else {
        pieces.add(Text.fold(run.toString()));
        run.setLength(0);
      }
    }
    pieces.add(Text.fold(run.toString()));
    pieces.removeIf(String::isEmpty);
    return new Clue(pieces, true, true, false);
  }

  /** The place of the closing bracket, or -1 if the class is not a simple one. */
  private static int endOfClass(String pattern, int open) {
    int first = pattern.startsWith("^", open + 1) ? open + 2 : open + 1;
    for (int at = first; at < pattern.length() && pattern.charAt(at) != '['; at++) {
      if (pattern.charAt(at) == '\\') {
        at++;
      } else if (pattern.charAt(at) == ']' && at > first) {
        return at;
      }
    }
    return -1;
  }

  private static int endOfRepeat(String pattern, int open) {
    int close = pattern.indexOf('}', open);
    return close > 0 && pattern.substring(open + 1, close).matches("[0-9]+(,[0-9]*)?") ? close : -1;
  }
}
