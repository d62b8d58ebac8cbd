package dev.taillight.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ClueTest {
  private static final List<String> PARTS =
      List.of(
          "a",
          "b",
          "B",
          "ab",
          "(",
          ")",
          "|",
          "*",
          "+",
          "?",
          "{0}",
          "{1,2}",
          "{",
          "}",
          "[",
          "]",
          "[ab]",
          "^",
          "$",
          ".",
          "\\.",
          "\\|",
          "\\d",
          "\\x61",
          "\\Q",
          "\\E",
          "(?i)",
          "(?:",
          "[[:alpha:]]");

  @Test
  void aPatternsPlainRunsAreItsPieces() {
    assertThat(Clue.ofPattern("(?i)^Lost tasks? \\d+\\.0 (in|of) stage").pieces())
        .containsExactly("lost task", " ", ".0 ", " stage");
    assertThat(Clue.ofPattern("lost|found").pieces()).isEmpty();
  }

  @Test
  void everyTextThatMatchesHasEveryPiece() {
    Random random = new Random(6);
    int held = 0;
    for (int round = 0; round < 30_000; round++) {
      String pattern = some(random, PARTS);
      Pattern compiled;
      try {
        compiled = Pattern.compile(pattern);
      } catch (PatternSyntaxException _) {
        continue;
      }
      for (int tries = 0; tries < 20; tries++) {
        String text = some(random, List.of("a", "b", "A", "B", ".", "1", "|", "{", "]", ""));
        if (compiled.matcher(text).find()) {
          for (String piece : Clue.ofPattern(pattern).pieces()) {
            assertThat(Text.fold(text)).as(pattern).contains(piece);
            held++;
          }
        }
      }
    }
    assertThat(held).isGreaterThan(5000);
  }

  private static String some(Random random, List<String> parts) {
    return random
        .ints(1 + random.nextInt(6), 0, parts.size())
        .mapToObj(parts::get)
        .collect(Collectors.joining());
  }
}
