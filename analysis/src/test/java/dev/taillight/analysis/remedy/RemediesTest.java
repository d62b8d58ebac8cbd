package dev.taillight.analysis.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.analysis.Simulation;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.Remedy;
import dev.taillight.model.job.Remedy.Action;
import dev.taillight.model.job.Remedy.State;
import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.job.RemedyPolicy.SlowWorkers;
import dev.taillight.model.job.RemedyPolicy.Speculation;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.model.log.LogLine;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemediesTest {
  private final Map<Action, String> refusals = new EnumMap<>(Action.class);
  private Simulation run;
  private int seconds;

  @Test
  void aSlowWorkerIsDrainedAtOnceAndReplacedOnceItsWorkHasFinished() {
    start(4, SlowWorkers.MIGRATE, Speculation.OFF);
    slow(3, 5);

    assertThat(until(3)).containsExactly("DRAIN w3 DONE");
    assertThat(messages())
        .anyMatch(text -> text.startsWith("Slow worker w3 detected and automatically remediated"));
    assertThat(run.one(3).advice()).contains("With --slowWorkerPolicy=RESTART", "30.0 s sooner");
    assertThat(until(49)).hasSize(1);
    assertThat(until(52)).containsExactly("DRAIN w3 DONE", "REPLACE w3 DONE");
  }

  @Test
  void workThatIsRedoneIsNoStraggler() {
    start(4, SlowWorkers.RESTART, Speculation.OFF);
    slow(3, 5);

    assertThat(until(5)).containsExactly("DRAIN w3 DONE", "REDO w3 DONE", "REPLACE w3 DONE");
    assertThat(messages()).noneMatch(text -> text.startsWith("Straggler"));
  }

  @Test
  void workThatWouldNotEndSoonerElsewhereIsLeftToFinish() {
    start(4, SlowWorkers.RESTART, Speculation.OFF);
    slow(3, 2.1);

    assertThat(until(30)).contains("DRAIN w3 DONE").noneMatch(remedy -> remedy.startsWith("REDO"));
  }

  @Test
  void aRefusedRedoShowsTheStragglerAndSaysWhy() {
    start(4, SlowWorkers.RESTART, Speculation.OFF);
    refusals.put(Action.REDO, "It is cached.");
    slow(3, 5);

    assertThat(until(9)).containsExactly("DRAIN w3 DONE", "REDO w3 REFUSED");
    assertThat(run.one(9).advice()).endsWith("is left to finish there. It is cached.");
  }

  @ParameterizedTest
  @CsvSource({"OFF,3,--slowWorkerPolicy is OFF", "MIGRATE,0,Raise --slowWorkerQuota"})
  void aWorkerThatIsLeftAloneIsToldOfOnce(SlowWorkers policy, int quota, String why) {
    start(4, policy, Speculation.OFF);
    run.tell(new RemedyPolicy(policy, quota, Speculation.OFF));
    slow(3, 5);

    assertThat(until(30)).containsExactly("DRAIN w3 WITHHELD");
    assertThat(messages())
        .filteredOn(text -> text.startsWith("Slow worker w3"))
        .singleElement()
        .asString()
        .contains(why);
    assertThat(run.one(30).advice()).contains(why);
  }

  @Test
  void anEngineThatRefusesIsNotAskedAgain() {
    start(4, SlowWorkers.MIGRATE, Speculation.OFF);
    refusals.put(Action.DRAIN, "Not here.");
    slow(3, 5);

    assertThat(until(60)).containsExactly("DRAIN w3 REFUSED");
  }

  @Test
  void theLastWorkerStays() {
    start(4, SlowWorkers.MIGRATE, Speculation.OFF);
    for (int other = 0; other < 3; other++) {
      run.tell(new Worker("w" + other, "host", 1, 0, Simulation.START + 500, "lost"));
    }
    slow(3, 5);

    assertThat(until(5)).containsExactly("DRAIN w3 WITHHELD");
    assertThat(messages()).anyMatch(text -> text.endsWith("No other worker could take its work."));
  }

  @ParameterizedTest
  @CsvSource({"400,true", "8,false"})
  void oneThatCannotBeReplacedGoesBackToWorkOnlyIfMuchWorkWaits(int workItems, boolean restored) {
    start(workItems, SlowWorkers.MIGRATE, Speculation.OFF);
    refusals.put(Action.REPLACE, "It holds a cache.");
    slow(3, 3);

    assertThat(until(40).contains("RESTORE w3 DONE")).isEqualTo(restored);
    assertThat(until(620)).contains("RESTORE w3 DONE");
  }

  @Test
  void aWorkerThatCatchesUpIsNotReplaced() {
    start(4, SlowWorkers.MIGRATE, Speculation.OFF);
    slow(3, 5);
    until(3);
    run.item(3).millisEach = 12;

    assertThat(until(20)).containsExactly("DRAIN w3 DONE", "RESTORE w3 DONE");
  }

  @Test
  void aHostIsAvoidedOnceItsNewWorkerIsSlowToo() {
    start(4, SlowWorkers.RESTART, Speculation.OFF);
    run.tell(new Worker("w3", "bad", 1, 0, 0, ""));
    slow(3, 5);
    until(5);
    long now = Simulation.START + 5000;
    run.tell(new Worker("w3", "bad", 1, 0, now, "stopped"));
    run.tell(new Worker("w4", "bad", 1, now, 0, ""));
    run.item(4).worker = "w4";
    run.item(4).start = now;
    slow(4, 5);
    until(12);
    run.tell(new Worker("w5", "bad", 1, now + 7000, 0, ""));

    assertThat(until(30)).endsWith("AVOID_HOST w4 DONE", "REDO w4 DONE", "AVOID_HOST w5 DONE");
  }

  @ParameterizedTest
  @CsvSource({
    "RESTART,20,'AVOID_HOST w4 DONE,REDO w4 DONE'",
    "MIGRATE,20,AVOID_HOST w4 DONE",
    "RESTART,2,"
  })
  void aReplacementThatIsSlowToStartIsAvoidedAtOnce(
      SlowWorkers policy, int startSeconds, String remedies) {
    start(4, policy, Speculation.OFF);
    run.each(item -> item.elements = 6000);
    long ended = Simulation.START - startSeconds * 1000L;
    run.tell(new Worker("old", "bad", 1, 4000, ended, "stopped"));
    run.tell(new Remedy(Action.REPLACE, "old", "", ended, 0, "", State.DONE, ""));
    run.tell(new Worker("w4", "bad", 1, Simulation.START, 0, ""));
    run.tell(new WorkItem("cold", "S1", 4, 0, "w4", ExecutionState.RUNNING, Simulation.START, 0));

    assertThat(until(3))
        .filteredOn(remedy -> remedy.contains("w4"))
        .isEqualTo(remedies == null ? List.of() : List.of(remedies.split(",")));
  }

  @Test
  void aWorkItemThatLagsAndTellsNothingIsBackedUp() {
    start(5, SlowWorkers.OFF, Speculation.ON);
    addSpare();
    run.tell(
        new WorkItem("mute", "S1", 4, 0, "spare", ExecutionState.RUNNING, Simulation.START, 0));

    // A worker's first work item has 30 s to begin, and lags at twice its peers' 10 s.
    assertThat(until(48)).isEmpty();
    assertThat(until(53)).containsExactly("BACKUP spare DONE");
  }

  @ParameterizedTest
  @CsvSource({
    "ON,1.4,false",
    "ON,1.6,true",
    "CAUTIOUS,1.6,false",
    "CAUTIOUS,2,true",
    "OFF,5,false"
  })
  void aBackupStartsIfTheTimeLeftExceedsAFreshAttemptsByTheFactor(
      Speculation mode, double slowness, boolean backedUp) {
    start(4, SlowWorkers.OFF, mode);
    addSpare();
    run.item(3).millisEach = 10 * slowness;

    assertThat(until(9)).isEqualTo(backedUp ? List.of("BACKUP w3 DONE") : List.of());
  }

  @Test
  void aBackupWaitsForAnIdleSlot() {
    start(4, SlowWorkers.OFF, Speculation.ON);
    run.item(3).millisEach = 50;

    assertThat(until(9)).isEmpty();
    assertThat(until(12)).containsExactly("BACKUP w3 DONE");
  }

  @Test
  void neitherUnevenInputNorAHotKeyIsBackedUp() {
    start(4, SlowWorkers.RESTART, Speculation.ON);
    addSpare();
    run.item(2).elements = 5000;
    run.item(3).readsSource = false;
    run.item(3).key = "k0";
    run.feed(9000);

    assertThat(until(60)).isEmpty();
    assertThat(run.at(60)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"0,1", "300,2"})
  void backupsStayWithinATenthOfTheWork(int earlierSeconds, int backups) {
    start(4, SlowWorkers.OFF, Speculation.ON);
    addSpare();
    run.tell(new Worker("another", "other", 1, 0, 0, ""));
    run.item(3).millisEach = 30;
    run.item(2).millisEach = 30;
    run.tell(
        new WorkItem(
            "early", "S0", 0, 0, "gone", ExecutionState.SUCCEEDED, 1, 1 + 1000L * earlierSeconds));

    assertThat(until(25)).filteredOn(remedy -> remedy.startsWith("BACKUP")).hasSize(backups);
  }

  @Test
  void aBackupAndItsWinAreToldOf() {
    start(4, SlowWorkers.OFF, Speculation.OFF);
    run.item(3).millisEach = 50;
    until(10);
    WorkItem backup =
        new WorkItem("b", "S1", 3, 1, "w0", ExecutionState.RUNNING, Simulation.START + 10_000, 0);
    run.tell(backup);
    until(20);
    run.tell(backup.ended(ExecutionState.SUCCEEDED, Simulation.START + 20_000));
    until(21);

    assertThat(messages())
        .filteredOn(text -> text.contains("ackup"))
        .containsExactly(
            "Backup issued in step Use. Work item b on w0 runs beside work item r3 on w3.",
            "The backup finished first in step Use: work item b on w0, in 10.0 s. The original had"
                + " worked for 20.0 s.");
    assertThat(Backups.of(run.job))
        .singleElement()
        .extracting(Backups.Backup::outcome)
        .isEqualTo(Backups.Outcome.WON);
    WorkItem won = run.job.find(WorkItem.class, "b").orElseThrow();
    assertThat(new RemedyMessages().ofBackups(run.job, won, won.endTime()))
        .as("after a restart")
        .singleElement()
        .matches(line -> line.message().startsWith("The backup finished first"));
  }

  private void start(int workItems, SlowWorkers policy, Speculation speculation) {
    run = new Simulation(workItems);
    run.tell(new RemedyPolicy(policy, 3, speculation));
    run.each(item -> item.readsSource = true);
  }

  private void addSpare() {
    run.tell(new Worker("spare", "other", 1, 0, 0, ""));
  }

  private void slow(int index, double factor) {
    run.item(index).readsSource = true;
    run.item(index).millisEach = 10 * factor;
    run.item(index).stoppedShare = 1 - 1 / factor;
  }

  /** Runs on as a driver that does what it is told, and gives all remedies so far. */
  private List<String> until(int end) {
    while (seconds < end) {
      run.job
          .all(Remedy.class)
          .filter(remedy -> remedy.state() == State.ORDERED)
          .forEach(this::answer);
      run.at(++seconds);
    }
    return run.job
        .all(Remedy.class)
        .map(remedy -> remedy.action() + " " + remedy.worker() + " " + remedy.state())
        .toList();
  }

  private void answer(Remedy order) {
    String refusal = refusals.get(order.action());
    run.tell(refusal == null ? order.done("") : order.refused(refusal));
    if (refusal == null && order.action() == Action.REDO) {
      WorkItem item = run.job.find(WorkItem.class, order.workItem()).orElseThrow();
      run.cancel(item.ended(ExecutionState.CANCELLED, order.time()));
    }
  }

  private List<String> messages() {
    return run.lines.stream().map(LogLine::message).toList();
  }
}
