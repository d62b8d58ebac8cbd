package dev.taillight.beam.remedy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Remedy.Action;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class RemedyQueueTest {
  private final List<String> outcomes = new CopyOnWriteArrayList<>();

  @Test
  void eachOrderIsCarriedOutOnceAndNoneWaitsForAReplacement() {
    RemedyQueue queue =
        queueOf(remedy -> {
          if (remedy.action() == Action.REPLACE) {
            new CountDownLatch(1).await();
          }
          return "Done.";
        });
    queue.take(List.of(order(Action.REPLACE), order(Action.DRAIN)), 0);
    queue.take(List.of(order(Action.REPLACE), order(Action.DRAIN), order(Action.REDO)), 0);
    await().until(() -> outcomes.size() == 2);
    queue.close();
    await().until(() -> outcomes.size() == 3);

    assertThat(outcomes)
        .containsExactly(
            "DRAIN DONE Done.", "REDO DONE Done.", "REPLACE REFUSED The job ended first.");
  }

  @Test
  void aLateOrderAndAnEngineThatDoesNotFitAreRefusals() {
    try (RemedyQueue queue =
        queueOf(remedy -> {
          throw new NoSuchMethodError("gone");
        })) {
      queue.take(List.of(order(Action.REDO)), 10_001);
      queue.take(List.of(order(Action.DRAIN)), 0);
      await().until(() -> outcomes.size() == 2);
    }

    assertThat(outcomes.get(0)).isEqualTo("REDO REFUSED The server's order came too late.");
    assertThat(outcomes.get(1)).startsWith("DRAIN REFUSED Taillight does not fit");
  }

  private RemedyQueue queueOf(RemedyEngine engine) {
    return new RemedyQueue(
        engine,
        remedy -> outcomes.add(remedy.action() + " " + remedy.state() + " " + remedy.outcome()));
  }

  private static Remedy order(Action action) {
    return new Remedy(action, "w", "", 0, 0, "", Remedy.State.ORDERED, "");
  }
}
