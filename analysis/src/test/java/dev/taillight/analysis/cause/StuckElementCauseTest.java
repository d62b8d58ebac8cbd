package dev.taillight.analysis.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.analysis.Simulation;
import dev.taillight.model.job.Straggler;
import dev.taillight.model.job.Straggler.Cause;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StuckElementCauseTest {
  private final Simulation run = new Simulation(4);

  @BeforeEach
  void readASource() {
    run.each(item -> item.readsSource = true);
  }

  @Test
  void aCallThatHangsIsNamedWithItsLineAndStackWhichOutlastIt() {
    run.item(2).stallAt = 2000;
    run.item(2).stallFor = 30_000;

    assertThat(run.at(6)).isEmpty();
    assertThat(run.one(8).cause()).isEqualTo(Cause.STUCK_ELEMENT);
    assertThat(run.one(8).evidence())
        .contains(
            "One call of step 'Use' has made no progress for 6.0 s, at a.b.Fn.call(Fn.java:9)",
            "10 ms for an element");
    assertThat(run.one(60).running()).isFalse();
    assertThat(run.one(60).stack()).startsWith("java.lang.Thread.sleep");
    assertThat(run.lines)
        .filteredOn(line -> line.type() == LogType.WORKER)
        .extracting(LogLine::message)
        .containsExactly(
            "Operation ongoing in step Use for at least 00m06s without outputting or completing in"
                + " state process in thread task with id 7\n"
                + "  at java.lang.Thread.sleep(Native Method)\n"
                + "  at a.b.Fn.call(Fn.java:9)");
  }

  @Test
  void aFindingIsWithdrawnIfTheWorkItemCatchesUp() {
    run.item(2).stallAt = 2000;
    run.item(2).stallFor = 7000;

    assertThat(run.at(8)).hasSize(1);
    assertThat(run.at(20)).isEmpty();
    assertThat(run.lines)
        .last()
        .extracting(LogLine::message)
        .isEqualTo("Straggler withdrawn in stage S1: work item r2 on w2 has caught up.");
  }

  @Test
  void aLongCallThatAllMakeIsNormal() {
    run.each(item -> {
      item.stallAt = 2000;
      item.stallFor = 20_000;
    });

    run.staysQuiet(40);
  }

  @Test
  void whenAllHangTheirOwnEarlierElementsShowItAndDataflowsWarningRepeats() {
    run.each(item -> item.stallAt = 2000);

    assertThat(run.at(33))
        .hasSize(4)
        .extracting(Straggler::cause)
        .containsOnly(Cause.STUCK_ELEMENT);
    run.at(610);
    assertThat(run.lines)
        .filteredOn(line -> line.type() == LogType.WORKER && line.work().equals("r0"))
        .extracting(line -> line.message().replaceFirst("(?s).*at least (\\S+).*", "$1"))
        .containsExactly("00m30s", "05m00s", "10m00s");
  }

  @Test
  void aLongCallThatOutputsIsUnevenInput() {
    run.item(2).stallAt = 2000;
    run.item(2).emitting = true;

    assertThat(run.one(30).cause()).isEqualTo(Cause.UNEVEN_INPUT);
    assertThat(run.one(30).advice()).contains("Redistribute.arbitrarily() after step 'Use'");
  }
}
