package dev.taillight.beam.graph;

import dev.taillight.model.job.Step;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.jspecify.annotations.Nullable;

/** What kind of step a transform is, and whose code it runs. */
@SuppressWarnings("deprecation") // Reshuffle is deprecated, and in nearly every pipeline.
final class Transforms {
  private Transforms() {}

  /** Present for a transform that users think of as one step, whatever it expands to. */
  static Optional<Step.Kind> kindOf(@Nullable PTransform<?, ?> transform) {
    Optional<DoFn<?, ?>> fn = doFnOf(transform);
    if (fn.isPresent()) {
      DoFnSignature signature = DoFnSignatures.signatureForDoFn(fn.get());
      return Optional.of(
          signature.usesState() || signature.usesTimers()
              ? Step.Kind.STATEFUL_PAR_DO
              : Step.Kind.PAR_DO);
    }
    if (transform instanceof GroupByKey) {
      return Optional.of(Step.Kind.GROUP_BY_KEY);
    }
    if (transform instanceof Combine.PerKey
        || transform instanceof Combine.Globally
        || transform instanceof Combine.GroupedValues) {
      return Optional.of(Step.Kind.COMBINE);
    }
    if (transform instanceof Read.Bounded
        || transform instanceof Read.Unbounded
        || transform instanceof Create.Values) {
      return Optional.of(Step.Kind.READ);
    }
    if (transform instanceof Reshuffle
        || transform instanceof Reshuffle.ViaRandomKey
        || transform instanceof Redistribute.RedistributeByKey
        || transform instanceof Redistribute.RedistributeArbitrarily) {
      return Optional.of(Step.Kind.RESHUFFLE);
    }
    if (transform instanceof Flatten.PCollections) {
      return Optional.of(Step.Kind.FLATTEN);
    }
    return transform instanceof Window || transform instanceof Window.Assign
        ? Optional.of(Step.Kind.WINDOW)
        : Optional.empty();
  }

  static String labelOf(@Nullable PTransform<?, ?> transform) {
    Object code = functionOf(transform).orElse(transform);
    return code == null ? "" : code.getClass().getName();
  }

  /** The classes whose frames on a stack show that this transform is running. */
  static Set<String> codeOf(@Nullable PTransform<?, ?> transform) {
    Set<String> names = new TreeSet<>();
    functionOf(transform)
        .ifPresent(function -> {
          addWithUserSuperclasses(function.getClass(), names);
          if (!(function instanceof DoFn)) {
            // A source often nests its reader, and a combiner may wrap the user's function.
            Stream.of(function.getClass().getDeclaredClasses())
                .forEach(nested -> names.add(nested.getName()));
            DisplayData.from(transform).items().stream()
                .filter(item ->
                    item.getType() == DisplayData.Type.JAVA_CLASS
                        && item.getKey().equals("combineFn"))
                .forEach(item -> names.add(String.valueOf(item.getValue())));
          }
        });
    return names;
  }

  private static void addWithUserSuperclasses(Class<?> concrete, Set<String> names) {
    names.add(concrete.getName());
    for (Class<?> type = concrete.getSuperclass();
        type != Object.class && !type.getName().startsWith("org.apache.beam.sdk.");
        type = type.getSuperclass()) {
      names.add(type.getName());
    }
  }

  private static Optional<Object> functionOf(@Nullable PTransform<?, ?> transform) {
    if (transform instanceof Combine.PerKey<?, ?, ?> combine) {
      return Optional.of(combine.getFn());
    }
    if (transform instanceof Combine.Globally<?, ?> combine) {
      return Optional.of(combine.getFn());
    }
    if (transform instanceof Combine.GroupedValues<?, ?, ?> combine) {
      return Optional.of(combine.getFn());
    }
    if (transform instanceof Read.Bounded<?> read) {
      return Optional.of(read.getSource());
    }
    if (transform instanceof Read.Unbounded<?> read) {
      return Optional.of(read.getSource());
    }
    return doFnOf(transform).map(fn -> fn);
  }

  private static Optional<DoFn<?, ?>> doFnOf(@Nullable PTransform<?, ?> transform) {
    if (transform instanceof ParDo.SingleOutput<?, ?> parDo) {
      return Optional.of(parDo.getFn());
    }
    return transform instanceof ParDo.MultiOutput<?, ?> parDo
        ? Optional.of(parDo.getFn())
        : Optional.empty();
  }
}
