package dev.taillight.bench.stragglers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Plays the reports of real runs to today's analysis. {@code bench/run stragglers --record} makes
 * them.
 */
class RecordedRunsTest {
  private final Score score = new Score();

  @Test
  void theFindingsMeetTheirTargets() throws IOException {
    Recording.allIn(Path.of("src/test/recordings")).forEach(score::add);
    String runs = String.join("\n", score.lines()) + "\n" + score;

    assertThat(score.runs()).isGreaterThanOrEqualTo(60);
    assertThat(score.precision()).as(runs).isGreaterThanOrEqualTo(0.95);
    assertThat(score.recall()).as(runs).isGreaterThanOrEqualTo(0.95);
    assertThat(score.causesRight()).as(runs).isGreaterThanOrEqualTo(0.95);
    assertThat(score.flagTimeRatio()).as(runs).isLessThanOrEqualTo(1 / 3.0);
  }

  @Test
  void findingsOfTheWrongWorkItemsScoreBadly() throws IOException {
    List<Recording> recordings = Recording.allIn(Path.of("src/test/recordings"));
    for (Recording recording : recordings) {
      Truth truth = recording.truth();
      // The same work items, each given its neighbour's times.
      List<Truth.Span> spans = truth.spans();
      List<Truth.Span> shifted =
          IntStream.range(0, spans.size())
              .mapToObj(index -> {
                Truth.Span other = spans.get((index + 1) % spans.size());
                return new Truth.Span(
                    spans.get(index).workItem(),
                    other.pid(),
                    other.start(),
                    other.end(),
                    other.met());
              })
              .toList();
      score.add(
          new Recording(
              new Truth(truth.scenario(), shifted, truth.fault()),
              recording.arrivals(),
              recording.found()));
    }

    assertThat(score.precision()).isLessThan(0.3);
    assertThat(score.recall()).isLessThan(0.3);
  }
}
