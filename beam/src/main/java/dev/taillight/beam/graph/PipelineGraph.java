package dev.taillight.beam.graph;

import dev.taillight.model.job.BigQueryRead;
import dev.taillight.model.job.Step;
import dev.taillight.worker.step.StepFinder;
import dev.taillight.worker.step.StepTable;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;

/** A pipeline's steps as the user wrote them, read before a runner rewrites it. */
public final class PipelineGraph {
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private final Map<PValue, String> producers = new HashMap<>();
  private final Map<String, List<String>> producersByName = new HashMap<>();
  private final Map<String, String> stepsByClass = new TreeMap<>();
  private final KeyedCollections keyed = new KeyedCollections();
  private final Map<Read.Bounded<?>, String> boundedReads = new LinkedHashMap<>();
  private final BigQueryReads bigQueryReads = new BigQueryReads();
  private final StepFinder finder;

  private boolean unbounded;

  public PipelineGraph(Pipeline pipeline) {
    pipeline.traverseTopologically(new Visitor());
    finder = new StepFinder(table());
  }

  /** The graph of another SDK's pipeline, in which there is nothing to probe. */
  public PipelineGraph(List<Step> all, Map<String, List<String>> producers, boolean unbounded) {
    all.forEach(step -> steps.put(step.id(), step));
    this.producersByName.putAll(producers);
    this.unbounded = unbounded;
    this.finder = new StepFinder(table());
  }

  public List<Step> steps() {
    return List.copyOf(steps.values());
  }

  public List<BigQueryRead> bigQueryReads() {
    return bigQueryReads.all();
  }

  public boolean isUnbounded() {
    return unbounded;
  }

  public StepFinder finder() {
    return finder;
  }

  public StepTable table() {
    List<String> combinerFeeds =
        steps.values().stream()
            .filter(step -> step.kind() == Step.Kind.COMBINE)
            .flatMap(this::codeBefore)
            .distinct()
            .toList();
    return new StepTable(
        List.copyOf(steps.keySet()),
        stepsByClass,
        idsOf(Step.Kind.COMPOSITE),
        idsOf(Step.Kind.COMBINE),
        combinerFeeds);
  }

  public KeyedCollections keyedCollections() {
    return keyed;
  }

  /** The reads of bounded sources, and the step that each is, or is hidden in. */
  public Map<Read.Bounded<?>, String> boundedReads() {
    return Collections.unmodifiableMap(boundedReads);
  }

  /** The steps that make the collection of this name in one go, in the data's order. */
  public List<String> producersOf(String collectionName) {
    List<String> known = producersByName.get(collectionName);
    return known != null
        ? known
        : Stream.of(finder.ofBeamName(collectionName)).filter(step -> !step.isEmpty()).toList();
  }

  public List<String> inputsOf(String stepId) {
    Step step = steps.get(stepId);
    return step == null ? List.of() : step.inputs();
  }

  public boolean isWindowing(String stepId) {
    Step step = steps.get(stepId);
    return step != null && step.kind() == Step.Kind.WINDOW;
  }

  private List<String> idsOf(Step.Kind kind) {
    return steps.values().stream().filter(step -> step.kind() == kind).map(Step::id).toList();
  }

  /** The nearest steps upstream that run code of their own. */
  private Stream<String> codeBefore(Step step) {
    return step.inputs().stream()
        .map(steps::get)
        .filter(Objects::nonNull)
        .flatMap(input ->
            input.kind() == Step.Kind.FLATTEN || input.kind() == Step.Kind.WINDOW
                ? codeBefore(input)
                : Stream.of(input.id()));
  }

  private final class Visitor extends Pipeline.PipelineVisitor.Defaults {
    /** The step that each node is, or is hidden in. */
    private final Map<Node, String> owners = new HashMap<>();

    @Override
    public CompositeBehavior enterCompositeTransform(Node node) {
      if (!node.isRootNode()) {
        visit(node, Transforms.kindOf(node.getTransform()).orElse(Step.Kind.COMPOSITE));
      }
      return CompositeBehavior.ENTER_TRANSFORM;
    }

    @Override
    public void visitPrimitiveTransform(Node node) {
      visit(node, Transforms.kindOf(node.getTransform()).orElse(Step.Kind.OTHER));
    }

    @Override
    public void visitValue(PValue value, Node producer) {
      String step = owners.get(producer);
      if (step != null && value instanceof PCollection<?> collection) {
        producers.put(value, step);
        producersByName.put(value.getName(), List.of(step));
        unbounded |= collection.isBounded() == PCollection.IsBounded.UNBOUNDED;
      }
    }

    private void visit(Node node, Step.Kind kind) {
      String parent = owners.getOrDefault(node.getEnclosingNode(), "");
      Step enclosing = steps.get(parent);
      boolean hidden = enclosing != null && enclosing.kind() != Step.Kind.COMPOSITE;
      String id = hidden ? parent : node.getFullName();
      owners.put(node, id);
      bigQueryReads.note(node.getTransform(), id);
      for (String code : Transforms.codeOf(node.getTransform())) {
        stepsByClass.merge(code, id, (first, second) -> first.equals(second) ? first : "");
      }
      if (node.getTransform() instanceof Read.Bounded<?> read) {
        boundedReads.put(read, id);
      }
      if (hidden) {
        keyed.note(node, getPipeline(), Optional.empty());
        return;
      }
      String name =
          parent.isEmpty() || !id.startsWith(parent + "/") ? id : id.substring(parent.length() + 1);
      List<String> inputs =
          node.getInputs().values().stream()
              .map(producers::get)
              .filter(Objects::nonNull)
              .distinct()
              .toList();
      Step step = new Step(id, name, parent, kind, Transforms.labelOf(node.getTransform()), inputs);
      steps.put(id, step);
      keyed.note(node, getPipeline(), Optional.of(step));
    }
  }
}
