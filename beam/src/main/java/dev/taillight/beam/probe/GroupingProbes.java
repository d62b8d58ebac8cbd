package dev.taillight.beam.probe;

import dev.taillight.beam.graph.PipelineGraph;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;

/** Puts probes in the coders of a batch pipeline's groupings, and takes them out again. */
public final class GroupingProbes {
  private static final int SALT_BYTES = 32;

  private final List<Runnable> removals = new ArrayList<>();

  public void install(PipelineGraph graph, boolean showsValues) {
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    graph
        .groupingsByInput()
        .forEach(
            (input, steps) -> {
              if (input.getCoder() instanceof KvCoder<?, ?> coder
                  && !(coder.getKeyCoder() instanceof KeyCoderProbe)) {
                CoderSwap.set(
                    input,
                    KvCoder.of(
                        new KeyCoderProbe<>(coder.getKeyCoder(), steps, salt, showsValues),
                        new ValueCoderProbe<>(coder.getValueCoder())));
                removals.add(() -> CoderSwap.set(input, coder));
              }
            });
  }

  public void remove() {
    removals.forEach(Runnable::run);
    removals.clear();
  }
}
