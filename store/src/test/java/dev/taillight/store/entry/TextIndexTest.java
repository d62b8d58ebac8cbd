package dev.taillight.store.entry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.query.Clue;
import dev.taillight.query.Query;
import dev.taillight.query.Text;
import dev.taillight.store.block.Block;
import dev.taillight.store.block.Column;
import dev.taillight.store.search.Question;
import dev.taillight.store.segment.PartCache;
import dev.taillight.store.segment.Segment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The index that skips blocks never hides a text, and does skip. */
class TextIndexTest {
  @TempDir Path folder;

  @Test
  void anyPartOfAnyMessageIsFoundInAnyCaseAndMostBlocksAreSkipped() throws IOException {
    Random random = new Random(3);
    List<String> messages =
        IntStream.range(0, 30_000)
            .mapToObj(n ->
                (n % 9000 == 0 ? "Größe " : "Order ")
                    + Long.toHexString(random.nextLong())
                    + " took "
                    + random.nextInt(900)
                    + " ms")
            .toList();
    try (EntryStore store = Stores.open(folder, Stores.EACH_BATCH)) {
      Stores.append(
          store,
          IntStream.range(0, messages.size())
              .mapToObj(n -> Stores.entry(n, Map.of("message", messages.get(n))))
              .toList());
      Stores.awaitSealed(folder, 1);
    }
    List<String> folded = messages.stream().map(Text::fold).toList();
    try (EntryStore store = Stores.open(folder, Stores.EACH_BATCH)) {
      for (int round = 0; round < 100; round++) {
        String message = messages.get(round < 10 ? 9000 : random.nextInt(messages.size()));
        int start = random.nextInt(message.length() - 1);
        String part =
            message
                .substring(start, start + 1 + random.nextInt(message.length() - start))
                .toUpperCase(Locale.ROOT);
        String wanted = Text.fold(part);

        assertThat(
                store.count(
                    Question.about(Query.parse("jsonPayload.message:" + Query.quote(part)))))
            .as(part)
            .isEqualTo(folded.stream().filter(each -> each.contains(wanted)).count());
      }
    }

    List<Block> blocks =
        new Segment(
                new EntryFiles(folder).segment(new SegmentName(1, 1, 0)), new PartCache(1 << 20))
            .blocks();
    Clue clue = Query.parse(Query.quote(messages.get(77).substring(6, 21))).filter().clue();
    assertThat(blocks)
        .hasSize(4)
        .filteredOn(block -> block.mayHold(Column.MESSAGE, clue))
        .containsExactly(blocks.getFirst());
  }
}
