package dev.taillight.portable.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class TurnsTest {
  private final Turns turns = new Turns();
  private final Turns.Turn first = turns.take();
  private final Turns.Turn second = turns.take();

  @Test
  void aJobThatIsOnlyBeingClearedAwayIsNoneToWaitFor() throws InterruptedException {
    assertThat(first.isBehindAJob()).isFalse();
    assertThat(second.isBehindAJob()).isTrue();

    first.jobEnded();
    assertThat(second.isBehindAJob()).isFalse();

    first.close();
    second.await();
    second.close();
    assertThat(turns.awaitAll()).isEqualTo(2);
  }

  @Test
  void onlyAJobThatWaitsGivesUpItsTurn() throws InterruptedException {
    first.giveUpIfWaiting();
    second.giveUpIfWaiting();

    first.await();
    assertThatThrownBy(second::await).isInstanceOf(CancellationException.class);
  }
}
