package dev.taillight.worker.meter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stall;
import dev.taillight.model.job.Usage;
import dev.taillight.worker.step.StepFinder;
import dev.taillight.worker.step.StepTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A real thread, held in or out of a step's code while the test passes time to its sampler. */
class WorkSamplerTest {
  private static final StepFinder STEPS =
      new StepFinder(
          new StepTable(
              List.of("Call"),
              Map.of(Call.class.getName(), "Call"),
              List.of(),
              List.of(),
              List.of()));

  private final AtomicLong taken = new AtomicLong();
  private final AtomicReference<String> mark = new AtomicReference<>();
  private final Semaphore gate = new Semaphore(0);
  private WorkSampler sampler;

  private static final class Call {
    static void hang(Semaphore gate) {
      gate.acquireUninterruptibly();
    }
  }

  @AfterEach
  void release() {
    gate.release(2);
  }

  @Test
  void aCallWithNoProgressIsAStallWithItsStack() throws Exception {
    start(() -> Call.hang(gate));
    mark.set("Call/ParMultiDo(Call)");
    taken.set(1);
    pass(60, 50);

    Stall stall = report(false).stall();
    assertThat(stall)
        .extracting(Stall::step, Stall::millis, Stall::ongoing)
        .containsExactly("Call", 2950L, true);
    assertThat(stall.userLine()).contains("Call.hang(WorkSamplerTest.java");
    assertThat(report(false).steps()).containsOnlyKeys("Call");

    taken.set(2);
    pass(1, 50);
    assertThat(report(false).stall().ongoing()).isFalse();
    assertThat(report(true).stall().stack()).isEmpty();
  }

  @Test
  void timeInWhichTheWholeProcessStoodStillIsNoStall() throws Exception {
    start(() -> Call.hang(gate));
    mark.set("Call");
    taken.set(1);
    pass(3, 20_000);

    assertThat(report(false).stall()).isNull();
    assertThat(report(false).activeMillis()).isEqualTo(60_000);
  }

  @Test
  void aBlockedThreadWaitsForItsInputOnlyIfItIsNotInTheUsersCode() throws Exception {
    start(gate::acquireUninterruptibly);
    pass(60, 50);
    assertThat(report(false).timing()).isEqualTo(new Progress.Timing(3000, 0, 3000, true, 0, 0));

    start(() -> Call.hang(gate));
    pass(60, 50);
    assertThat(report(false).timing().setupMillis()).isGreaterThan(2500);
    assertThat(report(false).timing().waiting()).isFalse();
  }

  private void start(Runnable work) throws Exception {
    CompletableFuture<WorkSampler> made = new CompletableFuture<>();
    int held = gate.getQueueLength();
    Thread thread =
        new Thread(() -> {
          WorkMeter meter = new WorkMeter("S1", "7", mark::get);
          meter.readFrom(
              new Gauges() {
                @Override
                public long elementsTaken() {
                  return taken.get();
                }

                @Override
                public boolean isPipelined() {
                  return true;
                }
              });
          made.complete(new WorkSampler(meter, STEPS));
          work.run();
        });
    thread.start();
    sampler = made.get();
    await().until(() -> gate.getQueueLength() > held && thread.getState() == Thread.State.WAITING);
  }

  private void pass(int samples, long millis) {
    IntStream.range(0, samples).forEach(sample -> sampler.sample(millis, 1, () -> Usage.NONE));
  }

  private Progress report(boolean ended) {
    return (Progress) sampler.report(ended, () -> Usage.NONE).get(0);
  }
}
