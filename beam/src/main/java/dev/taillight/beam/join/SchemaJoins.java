package dev.taillight.beam.join;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.reach.Reach;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.AppliedPTransform;
import org.apache.beam.sdk.runners.PTransformOverride;
import org.apache.beam.sdk.runners.PTransformOverrideFactory;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.schemas.transforms.CoGroup;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.util.construction.ReplacementOutputs;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;

/**
 * A reach into Beam, for {@code --joinFanout}. Schema and SQL joins are the cross product of a
 * {@link CoGroupByKey}'s groups, so only that grouping is replaced, and Beam's own code still makes
 * the rows.
 */
public final class SchemaJoins {
  private final IdentityHashMap<PTransform<?, ?>, Set<Integer>> requiredSides =
      new IdentityHashMap<>();
  private final List<String> notices = new ArrayList<>();

  private final List<String> spread = new ArrayList<>();

  /** Job messages: one for each join that was changed, and one for each that is left plain. */
  public record Outcome(List<String> changed, List<String> plain) {}

  private SchemaJoins() {}

  /**
   * Fans out the pipeline's schema joins if asked to. A {@link FanoutJoin} that stayed plain is
   * told of in any case.
   */
  public static Outcome fanOut(Pipeline pipeline, boolean asked) {
    SchemaJoins joins = new SchemaJoins();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(Node node) {
            if (node.getTransform() instanceof FanoutJoin<?, ?, ?> join
                && !join.obstacle().isEmpty()) {
              joins.leave(node, join.obstacle());
            } else if (asked
                && node.getTransform() instanceof CoGroupByKey
                && node.getEnclosingNode().getTransform() instanceof CoGroup.ExpandCrossProduct) {
              joins.consider(node);
            }
            return CompositeBehavior.ENTER_TRANSFORM;
          }
        });
    if (!joins.requiredSides.isEmpty()) {
      pipeline.replaceAll(
          List.of(
              PTransformOverride.of(
                  applied -> joins.requiredSides.containsKey(applied.getTransform()),
                  joins.new Spreading())));
    }
    return new Outcome(joins.spread, joins.notices);
  }

  private void consider(Node grouping) {
    Node join = grouping.getEnclosingNode();
    Object arguments = Reach.read(requireNonNull(join.getTransform()), "joinArgs");
    List<TupleTag<?>> tags = tagsOf(grouping.getOutputs());
    Set<Integer> required = new HashSet<>();
    for (int side = 0; side < tags.size(); side++) {
      // Beam names a side by the user's tag and a random one.
      String tag = tags.get(side).getId().replaceFirst("(?s)(.*)_Tag<.*>$", "$1");
      if (!isOptional(arguments, tag)) {
        required.add(side);
      }
    }
    SpreadCoGroup.obstacleIn(grouping.getInputs().values())
        .or(() -> required.isEmpty() ? Optional.of("it is a full outer join") : Optional.empty())
        .ifPresentOrElse(
            obstacle -> leave(join, obstacle),
            () -> {
              requiredSides.put(requireNonNull(grouping.getTransform()), required);
              spread.add("The join '%s' is fanned out.".formatted(join.getFullName()));
            });
  }

  private void leave(Node join, String obstacle) {
    notices.add(
        "The join '%s' is not fanned out, since %s. Spreading its keys could change its result."
            .formatted(join.getFullName(), obstacle));
  }

  private static boolean isOptional(Object arguments, String tag) {
    Method isOptional = Reach.method(arguments.getClass(), "getOptionalParticipation", 1);
    return (Boolean) requireNonNull(Reach.call(isOptional, arguments, tag));
  }

  /** The sides in the order that the grouping's results have them. */
  private static List<TupleTag<?>> tagsOf(Map<TupleTag<?>, PCollection<?>> outputs) {
    return ((CoGbkResult.CoGbkResultCoder)
            outputs.values().iterator().next().getCoder().getCoderArguments().get(1))
        .getSchema()
        .getTupleTagList()
        .getAll();
  }

  private final class Spreading
      implements PTransformOverrideFactory<
          KeyedPCollectionTuple<Row>, PCollection<KV<Row, CoGbkResult>>, CoGroupByKey<Row>> {
    @Override
    @SuppressWarnings("unchecked") // A schema join's sides are rows, keyed by rows.
    public PTransformReplacement<KeyedPCollectionTuple<Row>, PCollection<KV<Row, CoGbkResult>>>
        getReplacementTransform(
            AppliedPTransform<
                    KeyedPCollectionTuple<Row>,
                    PCollection<KV<Row, CoGbkResult>>,
                    CoGroupByKey<Row>>
                grouping) {
      KeyedPCollectionTuple<Row> sides = KeyedPCollectionTuple.empty(grouping.getPipeline());
      for (TupleTag<?> tag : tagsOf(grouping.getOutputs())) {
        sides =
            sides.and(
                (TupleTag<Row>) tag,
                (PCollection<KV<Row, Row>>) requireNonNull(grouping.getInputs().get(tag)));
      }
      return PTransformReplacement.of(
          sides, new SpreadCoGroup<>(requireNonNull(requiredSides.get(grouping.getTransform()))));
    }

    @Override
    public Map<PCollection<?>, ReplacementOutput> mapOutputs(
        Map<TupleTag<?>, PCollection<?>> outputs, PCollection<KV<Row, CoGbkResult>> replacement) {
      return ReplacementOutputs.singleton(outputs, replacement);
    }
  }
}
