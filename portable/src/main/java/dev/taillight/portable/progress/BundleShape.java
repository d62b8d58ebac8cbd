package dev.taillight.portable.progress;

import dev.taillight.worker.step.StepFinder;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.model.fnexecution.v1.BeamFnApi.ProcessBundleDescriptor;

/**
 * What a fused stage's transforms and collections are to the user's steps.
 *
 * @param inputs by step, a collection that it takes from outside itself
 * @param source the collection that the runner sends
 * @param entry the collection whose elements count as the bundle's. A splittable read is sent only
 *     its ranges, so there it is what that reads
 */
public record BundleShape(
    Map<String, String> stepsByTransform,
    Map<String, String> inputs,
    String source,
    String entry,
    StepFinder finder) {
  public static BundleShape of(ProcessBundleDescriptor descriptor, StepFinder finder) {
    Map<String, String> steps = new HashMap<>();
    Map<String, String> makers = new HashMap<>();
    Map<String, String> outputsByUrn = new HashMap<>();
    descriptor
        .getTransformsMap()
        .forEach((id, transform) -> {
          String urn = transform.getSpec().getUrn();
          String step =
              urn.startsWith("beam:runner:") ? "" : finder.ofBeamName(transform.getUniqueName());
          steps.put(id, step);
          for (String output : transform.getOutputsMap().values()) {
            makers.put(output, step);
            outputsByUrn.merge(urn, output, (one, other) -> one.compareTo(other) < 0 ? one : other);
          }
        });
    Map<String, String> inputs = new HashMap<>();
    descriptor
        .getTransformsMap()
        .forEach((id, transform) ->
            transform.getInputsMap().values().stream()
                .filter(
                    input -> makers.containsKey(input) && !makers.get(input).equals(steps.get(id)))
                .forEach(input -> inputs.put(steps.getOrDefault(id, ""), input)));
    // What a splittable read is asked to split is not yet what it reads.
    descriptor.getTransformsMap().entrySet().stream()
        .filter(named -> named.getValue().getSpec().getUrn().startsWith("beam:transform:sdf_"))
        .forEach(named -> inputs.remove(steps.get(named.getKey())));
    String source = outputsByUrn.getOrDefault("beam:runner:source:v1", "");
    String read = outputsByUrn.get("beam:transform:sdf_process_sized_element_and_restrictions:v1");
    if (read != null) {
      inputs.put(makers.getOrDefault(read, ""), read);
    }
    return new BundleShape(steps, inputs, source, read == null ? source : read, finder);
  }
}
