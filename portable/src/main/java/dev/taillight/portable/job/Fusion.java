package dev.taillight.portable.job;

import dev.taillight.beam.graph.PipelineGraph;
import dev.taillight.model.job.Step;
import dev.taillight.portable.harness.Plan;
import dev.taillight.worker.step.StepFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.model.pipeline.v1.RunnerApi.PTransform;
import org.apache.beam.runners.fnexecution.translation.PipelineTranslatorUtils;
import org.apache.beam.runners.spark.translation.SparkBatchPortablePipelineTranslator;
import org.apache.beam.runners.spark.translation.SparkStreamingPortablePipelineTranslator;
import org.apache.beam.sdk.util.construction.PTransformTranslation;
import org.apache.beam.sdk.util.construction.graph.ExecutableStage;
import org.apache.beam.sdk.util.construction.graph.GreedyPipelineFuser;
import org.apache.beam.sdk.util.construction.graph.ProtoOverrides;
import org.apache.beam.sdk.util.construction.graph.SplittableParDoExpander;
import org.apache.beam.sdk.util.construction.graph.TrivialNativeTransformExpander;
import org.apache.beam.vendor.grpc.v1p69p0.com.google.protobuf.InvalidProtocolBufferException;

/**
 * A pipeline fused as Beam's Spark runner would fuse it. The runner leaves a fused one as it is,
 * and names each RDD after a stage or a collection of it, so those names tell the steps.
 */
final class Fusion {
  private final RunnerApi.Pipeline fused;
  private final List<RunnerApi.ExecutableStagePayload> stages = new ArrayList<>();
  private final List<Step> steps;
  private final Map<String, Step.Kind> kinds;
  private final StepFinder finder;
  private final Map<String, List<String>> producers = new HashMap<>();
  private final Map<String, List<Plan.Grouping>> feeds = new HashMap<>();
  private final Map<String, Plan.Grouping> reads = new HashMap<>();

  Fusion(RunnerApi.Pipeline pipeline, boolean streaming) throws InvalidProtocolBufferException {
    steps = ProtoSteps.of(pipeline);
    kinds =
        steps.stream().collect(Collectors.toMap(Step::id, Step::kind, (first, second) -> first));
    finder = new PipelineGraph(steps, Map.of(), false).finder();
    fused = fuse(pipeline, streaming);
    for (String id : fused.getRootTransformIdsList()) {
      note(id, fused.getComponents().getTransformsOrThrow(id));
    }
  }

  RunnerApi.Pipeline pipeline() {
    return fused;
  }

  PipelineGraph graph() {
    return new PipelineGraph(
        steps, producers, PipelineTranslatorUtils.hasUnboundedPCollections(fused));
  }

  /** The first stage whose harness is Taillight's to start. */
  Optional<RunnerApi.ExecutableStagePayload> firstOwnStage() {
    return stages.stream().filter(stage -> Plan.isOwn(stage.getEnvironment().getUrn())).findFirst();
  }

  /** By collection, the groupings that its elements go into. */
  Map<String, List<Plan.Grouping>> feeds() {
    return feeds;
  }

  /** By collection, the grouping that a stage reads it from. */
  Map<String, Plan.Grouping> reads() {
    return reads;
  }

  private static RunnerApi.Pipeline fuse(RunnerApi.Pipeline pipeline, boolean streaming) {
    if (pipeline.getComponents().getTransformsMap().values().stream()
        .anyMatch(transform -> is(transform, ExecutableStage.URN))) {
      return pipeline;
    }
    boolean unbounded = streaming || PipelineTranslatorUtils.hasUnboundedPCollections(pipeline);
    return GreedyPipelineFuser.fuse(
            TrivialNativeTransformExpander.forKnownUrns(
                ProtoOverrides.updateTransform(
                    PTransformTranslation.PAR_DO_TRANSFORM_URN,
                    pipeline,
                    SplittableParDoExpander.createSizedReplacement()),
                unbounded
                    ? new SparkStreamingPortablePipelineTranslator().knownUrns()
                    : new SparkBatchPortablePipelineTranslator().knownUrns()))
        .toPipeline();
  }

  private void note(String id, PTransform transform) throws InvalidProtocolBufferException {
    if (is(transform, ExecutableStage.URN)) {
      RunnerApi.ExecutableStagePayload stage =
          RunnerApi.ExecutableStagePayload.parseFrom(transform.getSpec().getPayload());
      stages.add(stage);
      List<String> own =
          stepsOf(
              stage.getTransformsList().stream().map(stage.getComponents()::getTransformsOrThrow));
      producers.put(id, own);
      own.stream()
          .filter(step -> kinds.get(step) == Step.Kind.STATEFUL_PAR_DO)
          .findFirst()
          .ifPresent(step -> noteGrouping(step, stage.getInput(), stage.getInput()));
      transform
          .getOutputsMap()
          .values()
          .forEach(collection -> producers.put(collection, List.of()));
      return;
    }
    List<String> own = stepsOf(Stream.of(transform));
    transform.getOutputsMap().values().forEach(collection -> producers.put(collection, own));
    if (is(transform, PTransformTranslation.GROUP_BY_KEY_TRANSFORM_URN)) {
      own.forEach(step ->
          noteGrouping(
              step,
              transform.getInputsMap().values().iterator().next(),
              transform.getOutputsMap().values().iterator().next()));
    }
  }

  private void noteGrouping(String step, String input, String output) {
    Step.Kind kind = kinds.getOrDefault(step, Step.Kind.OTHER);
    if (kind.groupsByKey() || kind == Step.Kind.COMBINE) {
      RunnerApi.Components parts = fused.getComponents();
      boolean inOneWindow =
          parts
              .getWindowingStrategiesOrThrow(
                  parts.getPcollectionsOrThrow(input).getWindowingStrategyId())
              .getWindowFn()
              .getUrn()
              .contains("global_windows");
      Plan.Grouping grouping =
          new Plan.Grouping(step, kind, inOneWindow || kind == Step.Kind.STATEFUL_PAR_DO);
      reads.put(output, grouping);
      sourcesOf(input)
          .forEach(
              source -> feeds.computeIfAbsent(source, first -> new ArrayList<>()).add(grouping));
    }
  }

  /** The collections that stages give, and the runner flattens into this one. */
  private Stream<String> sourcesOf(String collection) {
    return fused.getRootTransformIdsList().stream()
        .map(fused.getComponents()::getTransformsOrThrow)
        .filter(transform -> transform.getOutputsMap().containsValue(collection))
        .flatMap(producer ->
            is(producer, PTransformTranslation.FLATTEN_TRANSFORM_URN)
                ? producer.getInputsMap().values().stream().flatMap(this::sourcesOf)
                : Stream.of(collection));
  }

  private List<String> stepsOf(Stream<PTransform> transforms) {
    return transforms
        .map(transform -> finder.ofBeamName(transform.getUniqueName()))
        .filter(step -> !step.isEmpty())
        .distinct()
        .toList();
  }

  private static boolean is(PTransform transform, String urn) {
    return transform.getSpec().getUrn().equals(urn);
  }
}
