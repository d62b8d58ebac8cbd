package dev.taillight.worker.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LineCleanerTest {
  private final LineCleaner cleaner = new LineCleaner(List.of("hunter22", "hunter22-and-more"));

  @Test
  void secretsAreBlankedOutOfEveryText() {
    LogLine line =
        cleaner.clean(
            line("with hunter22-and-more", "at hunter22", Map.of("password", "hunter22")));

    assertThat(List.of(line.message(), line.exception(), line.mdc().get("password")))
        .containsExactly("with [redacted]", "at [redacted]", "[redacted]");
  }

  @Test
  void halfASurrogatePairIsReplacedAndAWholeOneKept() {
    assertThat(cleaner.clean("a\ud83d b\ud83d\ude00 \ude00\u0000", 100))
        .isEqualTo("a\ufffd b\ud83d\ude00 \ufffd\u0000");
  }

  @Test
  void aHugeLineFitsAnEntryAndKeepsPartOfEachText() {
    Map<String, String> mdc =
        IntStream.range(0, 100)
            .boxed()
            .collect(Collectors.toMap(key -> "key" + key, key -> "v".repeat(20_000)));
    LogLine line = cleaner.clean(line("\ud83d\ude00".repeat(200_000), "é".repeat(300_000), mdc));

    assertThat(line.message()).matches("(\ud83d\ude00){20000,}+\\.\\.\\. \\[truncated]");
    assertThat(line.exception()).hasSizeGreaterThan(40_000).endsWith(Texts.CUT_MARK);
    assertThat(line.mdc()).containsKey(Texts.CUT_MARK);
    assertThat(Wire.encode(line.mdc()).length + Texts.utf8Size(line.message() + line.exception()))
        .isLessThan(250 << 10);
  }

  @Test
  void aLineAtTheLimitIsWhole() {
    String message = "x".repeat(LineCleaner.TEXT_BYTES);

    assertThat(cleaner.clean(line(message, "", Map.of())).message()).isEqualTo(message);
  }

  @Property(seed = "1", tries = 300)
  void aCutTextIsAMarkedPrefixWithinItsBytes(
      @ForAll String any, @ForAll @IntRange(min = 15, max = 60) int bytes) {
    String text = Texts.wellFormed(any);
    String cut = Texts.cut(text, bytes);

    assertThat(cut.getBytes(UTF_8).length).isLessThanOrEqualTo(bytes);
    if (text.getBytes(UTF_8).length <= bytes) {
      assertThat(cut).isEqualTo(text);
    } else {
      assertThat(cut).endsWith(Texts.CUT_MARK).isEqualTo(Texts.wellFormed(cut));
      assertThat(text).startsWith(cut.substring(0, cut.length() - Texts.CUT_MARK.length()));
    }
  }

  private static LogLine line(String message, String exception, Map<String, String> mdc) {
    return new LogLine(
        1, LogType.WORKER, Severity.INFO, message, exception, "", "", "", "", "", "", mdc, null);
  }
}
