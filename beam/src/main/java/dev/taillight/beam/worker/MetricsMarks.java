package dev.taillight.beam.worker;

import dev.taillight.beam.reach.Reach;
import dev.taillight.worker.step.StepMarks;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * A reach into Beam: runners give a thread a metrics container for each transform it enters, and
 * the container holds the transform's name. The public getter would log an error outside a
 * transform, and serves only the calling thread.
 */
final class MetricsMarks implements StepMarks {
  private final Reach container =
      Reach.field(MetricsEnvironment.MetricsContainerHolder.class, "container");

  // By name: some builds of the Direct runner have their own, repackaged, copy of the class.
  private final ClassValue<Optional<Reach>> stepNames =
      new ClassValue<>() {
        @Override
        protected Optional<Reach> computeValue(Class<?> type) {
          return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
              .filter(owner -> owner.getSimpleName().equals("MetricsContainerImpl"))
              .filter(owner ->
                  Stream.of(owner.getDeclaredFields())
                      .anyMatch(field -> field.getName().equals("stepName")))
              .findFirst()
              .map(owner -> Reach.field(owner, "stepName"));
        }
      };

  @Override
  public Supplier<@Nullable String> ofCurrentThread() {
    Object holder = MetricsEnvironment.getMetricsEnvironmentStateForCurrentThread();
    return () -> {
      Object current = container.get(holder);
      Reach stepName = current == null ? null : stepNames.get(current.getClass()).orElse(null);
      return stepName == null ? null : (String) stepName.get(current);
    };
  }
}
