package dev.taillight.flink.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;

class ObservedPipelineTest {
  /** A new method of Beam's would act on the empty pipeline that the subclass is built on. */
  @Test
  void everyMethodThatARunnerMayCallReachesTheUsersPipeline() {
    Set<String> forwarded =
        Stream.of(ObservedPipeline.class.getDeclaredMethods())
            .map(Method::getName)
            .collect(Collectors.toSet());

    assertThat(
            Stream.of(Pipeline.class.getDeclaredMethods())
                .filter(method ->
                    Modifier.isPublic(method.getModifiers())
                        && !Modifier.isStatic(method.getModifiers()))
                .map(Method::getName)
                .filter(name -> !forwarded.contains(name)))
        .containsOnly(
            "apply",
            "getOptions",
            "run",
            "toString",
            "setCoderRegistry",
            "registerBadRecordErrorHandler");
  }
}
