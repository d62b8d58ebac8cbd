package dev.taillight.worker.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogType;
import dev.taillight.worker.log.Quota.Verdict;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuotaTest {
  private static final long INTERVAL = Quota.INTERVAL.toNanos();

  @ParameterizedTest
  @ValueSource(longs = {0, -5_000_000_000L, Long.MAX_VALUE - 1})
  void anIntervalBeginsWithItsFirstLineWhereverTheClockStands(long start) {
    Quota quota = new Quota(2);

    assertThat(
            LongStream.of(
                    0,
                    1,
                    2,
                    INTERVAL - 1,
                    INTERVAL + 7,
                    2 * INTERVAL,
                    2 * INTERVAL + 6,
                    2 * INTERVAL + 7)
                .mapToObj(time -> quota.take(start + time)))
        .containsExactly(
            Verdict.ADMITTED,
            Verdict.ADMITTED,
            Verdict.FIRST_OVER,
            Verdict.OVER,
            Verdict.ADMITTED,
            Verdict.ADMITTED,
            Verdict.FIRST_OVER,
            Verdict.ADMITTED);
  }

  @Test
  void zeroLiftsTheLimit() {
    Quota quota = new Quota(0);

    assertThat(IntStream.range(0, 20_000).mapToObj(quota::take)).containsOnly(Verdict.ADMITTED);
  }

  @Test
  void errorsHaveAReserveInEachInterval() {
    Quota quota = new Quota(1);

    for (long time : List.of(0L, INTERVAL)) {
      assertThat(IntStream.range(0, 1500).filter(error -> quota.takeReserve(time))).hasSize(1000);
    }
  }

  @Test
  void theMessageIsDataflowsAndSaysHowLongTheQuotaLasted() {
    Quota quota = new Quota(1);
    quota.take(1_000_000_000L);

    assertThat(quota.throttlingMessage(LogType.WORKER, 13_345_000_000L))
        .isEqualTo("Throttling logger worker. It used up its 30s quota for logs in only 12.345s");
  }

  @Test
  void threadsShareTheQuotaExactly() {
    Quota quota = new Quota(15_000);

    assertThat(
            IntStream.range(0, 100_000)
                .parallel()
                .mapToObj(quota::take)
                .collect(Collectors.groupingBy(verdict -> verdict, Collectors.counting())))
        .isEqualTo(
            Map.of(Verdict.ADMITTED, 15_000L, Verdict.FIRST_OVER, 1L, Verdict.OVER, 84_999L));
  }
}
