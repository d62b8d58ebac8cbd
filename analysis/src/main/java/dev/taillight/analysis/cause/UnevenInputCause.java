package dev.taillight.analysis.cause;

import dev.taillight.analysis.pace.Load;
import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.Peers;
import dev.taillight.analysis.pace.Peers.Measure;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.Progress;
import dev.taillight.model.job.Stall;
import dev.taillight.model.job.Straggler;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Blames the way that the input was divided, where no one key is at fault. */
final class UnevenInputCause {
  private UnevenInputCause() {}

  static Optional<Diagnosis> diagnose(StageRun run, Pace pace) {
    Optional<Stall> expanding =
        pace.stall().filter(stall -> stall.emitting() && stall.millis() * 2 >= pace.working());
    double ratio =
        run.stage().workItems() == 1 ? Double.POSITIVE_INFINITY : run.peers().sizeRatio(pace);
    if (ratio < Diagnosis.TELLING && expanding.isEmpty()) {
      return Optional.empty();
    }
    Peers peers = run.peers();
    Map<String, Double> figures =
        Map.of(
            "sizeRatio", ratio,
            "elements", elementsOf(pace),
            "peerElements", peers.median(Measure.ELEMENTS, pace),
            "bytes", pace.expectedBytes(),
            "peerBytes", peers.median(Measure.BYTES, pace));
    String size = ratio < Diagnosis.TELLING ? "" : sizeOf(run, pace, ratio);
    String first = run.stage().steps().stream().findFirst().orElse("");
    String file = pace.progress().input().unsplittable();
    Optional<Load> load = pace.load().filter(Load::isSized);
    String step;
    String evidence;
    String advice;
    if (!file.isEmpty()) {
      step = first;
      evidence = " It reads the file '%s', which cannot be split.".formatted(file);
      advice =
          "Use a splittable input: uncompressed text, Avro or Parquet, or many smaller files. Until then, a %s after step '%s' spreads the work that follows."
              .formatted(Term.REDISTRIBUTE.in(run.moment()), first);
    } else if (load.isPresent() && load.get().keys().size() > 1 && (ratio >= Diagnosis.TELLING)) {
      step = load.get().grouping().step().id();
      evidence =
          " Its keys collide: the heaviest has only %s of its elements."
              .formatted(
                  Figures.percent(
                      Math.min(
                          1,
                          (double) load.get().keys().getFirst().count()
                              / (double) load.get().elements())));
      advice =
          "Re-key the data with a ParDo before step '%s' so that there are more, smaller keys, or change the parallelism so that these fall apart."
              .formatted(step);
    } else {
      Optional<String> fanOut = expanding.map(Stall::step).or(() -> stepThatFansOut(run, pace));
      step = fanOut.orElse(first);
      evidence = fanOut.map(" Step '%s' makes many elements of few."::formatted).orElse("");
      advice =
          "Add a %s after step '%s', so that all slots share the work that follows."
                  .formatted(Term.REDISTRIBUTE.in(run.moment()), step)
              + (pace.progress().input().fraction() > 0 && fanOut.isEmpty()
                  ? " Or have the source split into smaller, more even parts."
                  : "");
    }
    double factor = Math.max(ratio, expanding.isPresent() ? Diagnosis.TELLING : 0);
    return Optional.of(
        new Diagnosis(
            Straggler.Cause.UNEVEN_INPUT,
            factor,
            step,
            figures,
            (size + evidence + UndeterminedCause.whereTimeGoes(pace)).strip(),
            advice + UndeterminedCause.shuffleAdvice(pace)));
  }

  private static String sizeOf(StageRun run, Pace pace, double ratio) {
    if (Double.isInfinite(ratio)) {
      return "It has all of its stage's input, while %d other slots could share it."
          .formatted(Math.max(0, run.moment().slotsAt(run.moment().lastSeen(pace.item())) - 1));
    }
    Peers peers = run.peers();
    double bytes = peers.ratio(Measure.BYTES, pace);
    double elements = elementsOf(pace) / peers.median(Measure.ELEMENTS, pace);
    if (bytes >= Diagnosis.TELLING) {
      return "It has %s to read, %s its peers' %s."
          .formatted(
              Figures.bytes(pace.expectedBytes()),
              Figures.times(bytes),
              Figures.bytes(peers.median(Measure.BYTES, pace)));
    }
    return elements >= Diagnosis.TELLING
        ? "It has about %s elements, %s its peers' %s."
            .formatted(
                Figures.count(elementsOf(pace)),
                Figures.times(elements),
                Figures.count(peers.median(Measure.ELEMENTS, pace)))
        : "One of its steps has taken %s elements, %s as many as its peers'."
            .formatted(Figures.count((double) pace.widest()), Figures.times(ratio));
  }

  private static double elementsOf(Pace pace) {
    return Double.isNaN(pace.expectedElements())
        ? (double) pace.progress().elements()
        : pace.expectedElements();
  }

  /** The step before the first one that takes ten times the work item's own input. */
  private static Optional<String> stepThatFansOut(StageRun run, Pace pace) {
    List<String> steps = run.stage().steps();
    return IntStream.range(1, steps.size())
        .filter(index -> {
          Progress.StepWork work = pace.progress().steps().get(steps.get(index));
          return work != null && work.elements() >= 10 * Math.max(1, pace.progress().elements());
        })
        .mapToObj(index -> steps.get(index - 1))
        .findFirst();
  }
}
