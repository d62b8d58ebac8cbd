package dev.taillight.analysis.cause;

import dev.taillight.analysis.pace.KeyDistribution;
import dev.taillight.analysis.pace.Moment;
import dev.taillight.analysis.pace.Pace;
import dev.taillight.analysis.pace.StageRun;
import dev.taillight.model.job.Step;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What cures a hot key at one particular grouping. */
final class HotKeyAdvice {
  private static final Pattern BEAM =
      Pattern.compile("^(org\\.apache\\.beam\\.sdk|apache_beam)\\.");
  private static final String REKEY =
      "Re-key the data with a ParDo before step '%s', so that this key spreads out.";

  /** With fewer partial results than this, a second round of merging saves nothing. */
  private static final int FANOUT_SENDERS = 4;

  private HotKeyAdvice() {}

  static String of(StageRun run, Pace pace, KeyDistribution keys) {
    Moment moment = run.moment();
    Step grouping = keys.step();
    if (grouping.kind() == Step.Kind.COMBINE) {
      return ofCombine(moment, pace, keys);
    }
    if (grouping.kind() == Step.Kind.STATEFUL_PAR_DO) {
      return "State keeps a key's elements in one work item. Split the key into several with a ParDo before step '%s', and merge their results afterwards."
          .formatted(grouping.id());
    }
    Optional<Step> write =
        around(moment, grouping, "io.WriteFiles", "io.iobase.WriteImpl", "io.fileio.WriteToFiles");
    if (write.isPresent()) {
      return "Step '%s' gives each shard of a destination to one work item. Raise %s, or leave the sharding to the runner."
          .formatted(write.get().id(), Term.SHARDS.in(moment));
    }
    Optional<Step> join =
        around(
            moment,
            grouping,
            "transforms.join.",
            "schemas.transforms.Join",
            "schemas.transforms.CoGroup",
            "extensions.joinlibrary.",
            "extensions.sql.impl.rel.BeamCoGBKJoinRel");
    if (join.isPresent()) {
      return "Fan the join '%s' out: %s. If one side fits in memory, join with it as a side input."
          .formatted(
              join.get().id(),
              around(moment, grouping, "schemas.transforms.CoGroup$ExpandCrossProduct").isPresent()
                  ? "run with --joinFanout"
                  : "use dev.taillight.beam.join.FanoutJoin, which spreads this key's rows and"
                      + " copies the other side's");
    }
    Optional<Step> coGroup = around(moment, grouping, "transforms.util.CoGroupByKey");
    if (coGroup.isPresent()) {
      return "Fan the join '%s' out: add a random number below n to this key on the large side, and repeat the other side's rows n times. If one side fits in memory, join with it as a side input."
          .formatted(coGroup.get().id());
    }
    Optional<Step> combine =
        moment.steps().stream()
            .filter(
                step -> step.kind() == Step.Kind.COMBINE && step.inputs().contains(grouping.id()))
            .min(Comparator.comparing(Step::id));
    return combine
        .map(step ->
            "Use %s instead of grouping in step '%s' and combining in '%s'. It combines a key's values before the shuffle."
                .formatted(Term.COMBINE_PER_KEY.in(moment), grouping.id(), step.id()))
        .orElse(
            REKEY.formatted(grouping.id())
                + " If the values are only aggregated, use %s instead of grouping first."
                    .formatted(Term.COMBINE_PER_KEY.in(moment)));
  }

  /**
   * Fan-out helps only if the time goes to merging many partial results, which it does in two
   * rounds.
   */
  private static String ofCombine(Moment moment, Pace pace, KeyDistribution keys) {
    boolean merging = HotKeyCause.mergingMillis(pace, keys) * 2 >= pace.working();
    if (merging && keys.senders() >= FANOUT_SENDERS) {
      return "Add %s to step '%s', so that several work items merge the key's %d partial results."
          .formatted(
              Term.FANOUT.in(moment).formatted((int) Math.ceil(Math.sqrt(keys.senders()))),
              keys.step().id(),
              keys.senders());
    }
    return REKEY.formatted(keys.step().id())
        + (merging
            ? " Too few work items feed it for a fan-out to help."
            : " The time goes to the key's result, so a fan-out would not help.");
  }

  /** The outermost composite around a step that is one of these transforms of Beam's. */
  private static Optional<Step> around(Moment moment, Step step, String... transforms) {
    return Stream.iterate(
            moment.step(step.parent()),
            Optional::isPresent,
            outer -> moment.step(outer.orElseThrow().parent()))
        .limit(moment.steps().size())
        .flatMap(Optional::stream)
        .filter(outer -> isBeams(outer, transforms))
        .reduce((_, outer) -> outer);
  }

  private static boolean isBeams(Step step, String... transforms) {
    Matcher beam = BEAM.matcher(step.transform());
    return beam.find()
        && Stream.of(transforms).anyMatch(name -> step.transform().startsWith(name, beam.end()));
  }
}
