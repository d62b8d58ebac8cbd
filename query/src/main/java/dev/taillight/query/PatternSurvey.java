package dev.taillight.query;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks a pattern over before it is compiled. RE2/J writes out each counted repeat and recurses for
 * each branch with no limit of its own, so a short pattern could exhaust the heap or the stack. It
 * also never finishes folding the case of U+1C80 to U+1C88, which are newer than its tables.
 */
final class PatternSurvey {
  /** For all patterns of a query together. A character costs 1. */
  static final int LIMIT = 40_000;

  private static final int BRANCH = 15;
  private static final int MAX_DEPTH = 100;
  private static final int REFUSED = LIMIT + 1;

  private static final Pattern REPEAT = Pattern.compile("\\{([0-9]{1,9})(,([0-9]{0,9}))?}");
  private static final Pattern UNICODE_CLASS = Pattern.compile("\\\\[pP]\\{[^}]{0,40}}");
  private static final Pattern NAMED_CLASS = Pattern.compile("\\[:\\^?[a-z]{1,9}:]");
  private static final Pattern PERL_CLASS = Pattern.compile("\\\\(?:[dDsSwW]|[pP][A-Z])");
  private static final Pattern FLAGS = Pattern.compile("\\(\\?[-imsU]*\\)");

  private static final Pattern IGNORE_CASE = Pattern.compile("\\(\\?[msU]*+i");
  private static final Pattern HEX_ESCAPE = Pattern.compile("\\\\x\\{0*([0-9a-fA-F]{1,6})}");

  private final String pattern;
  private final long cost;
  private int position;
  private boolean namesUnfoldable;

  /** The pattern need not be valid. */
  PatternSurvey(String pattern) {
    this.pattern = pattern;
    cost = sequence(0);
  }

  /** The cost, or some number over {@link #LIMIT}. */
  long cost() {
    return cost;
  }

  boolean wouldNeverCompile() {
    return namesUnfoldable && IGNORE_CASE.matcher(pattern).find();
  }

  private long sequence(int depth) {
    if (depth > MAX_DEPTH) {
      return REFUSED;
    }
    long before = 0;
    long last = 0;
    while (position < pattern.length() && before + last <= LIMIT) {
      Matcher repeat = take(REPEAT);
      if (repeat != null) {
        long least = Long.parseLong(repeat.group(1));
        String upper = repeat.group(3);
        long most = upper == null ? least : upper.isEmpty() ? least + 1 : Long.parseLong(upper);
        last = last * Math.max(1, most) + BRANCH * Math.max(0, most - least);
      } else if (take(FLAGS) != null || take("\\Q\\E") || take("?") || take("*") || take("+")) {
        last += BRANCH; // A repeat after any of these still applies to what came before.
      } else if (depth > 0 && take(")")) {
        break;
      } else {
        before += last;
        last = take("(") ? BRANCH + sequence(depth + 1) : atom();
      }
    }
    return before + last;
  }

  private long atom() {
    int start = position;
    if (take("\\Q")) {
      int end = pattern.indexOf("\\E", position);
      position = end < 0 ? pattern.length() : end + 2;
      pattern.substring(start, position).chars().forEach(c -> noteRange(c, c));
      return (long) position - start;
    }
    if (take("[")) {
      take("^");
      do {
        if (take(NAMED_CLASS) == null && take(UNICODE_CLASS) == null && take(PERL_CLASS) == null) {
          int low = character();
          if (!pattern.startsWith("-]", position) && take("-")) {
            noteRange(low, character());
          }
        }
      } while (position < pattern.length() && !take("]"));
      return 1;
    }
    if (Stream.of("|", "^", "$", "\\b", "\\B", "\\A", "\\z").anyMatch(this::take)) {
      return BRANCH;
    }
    if (take(UNICODE_CLASS) == null) {
      character();
    }
    return 1;
  }

  /**
   * Takes one character. For a short escape it gives some ASCII character, which is near enough.
   */
  private int character() {
    Matcher hex = take(HEX_ESCAPE);
    int character = 0;
    if (hex != null) {
      character = Integer.parseInt(hex.group(1), 16);
    } else {
      take("\\");
      if (position < pattern.length()) {
        character = pattern.charAt(position++);
      }
    }
    noteRange(character, character);
    return character;
  }

  private void noteRange(int low, int high) {
    namesUnfoldable |= low <= 0x1C88 && high >= 0x1C80;
  }

  private boolean take(String text) {
    boolean found = pattern.startsWith(text, position);
    position += found ? text.length() : 0;
    return found;
  }

  private @Nullable Matcher take(Pattern token) {
    Matcher matcher = token.matcher(pattern).region(position, pattern.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    position = matcher.end();
    return matcher;
  }
}
