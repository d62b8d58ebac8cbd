package dev.taillight.beam.probe;

import dev.taillight.beam.graph.KeyedCollections;
import dev.taillight.beam.graph.PipelineGraph;
import dev.taillight.beam.reach.Reach;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.PCollection;

/**
 * Puts probes in a batch pipeline's sources and in its groupings' coders, and takes them out again.
 */
public final class Probes {
  private static final int SALT_BYTES = 32;

  private final List<Runnable> removals = new ArrayList<>();

  /** What one job's keys are hashed with. It must not reach the server. */
  public static byte[] newSalt() {
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    return salt;
  }

  public void installInGroupings(PipelineGraph graph, boolean showsValues) {
    byte[] salt = newSalt();
    for (KeyedCollections.Family family : graph.keyedCollections().families()) {
      if (family.members().stream()
          .allMatch(member ->
              member.getCoder() instanceof KvCoder<?, ?> coder
                  && !(coder.getKeyCoder() instanceof KeyCoderProbe))) {
        family.members().forEach(member -> install(member, family, salt, showsValues));
      }
    }
  }

  private void install(
      PCollection<?> member, KeyedCollections.Family family, byte[] salt, boolean showsValues) {
    KvCoder<?, ?> coder = (KvCoder<?, ?>) member.getCoder();
    boolean inOneWindow = member.getWindowingStrategy().getWindowFn() instanceof GlobalWindows;
    // A combiner may look at the class of the coder that it is given for its values.
    Grouping<?> grouping =
        new Grouping<>(
            coder.getKeyCoder(),
            family.steps(),
            salt,
            showsValues,
            !family.combined(),
            inOneWindow);
    CoderSwap.set(member, probed(grouping, coder.getValueCoder()));
    removals.add(() -> CoderSwap.set(member, coder));
  }

  /** Leaves alone a source that the runner would treat otherwise if it could not see its class. */
  public void installInSources(PipelineGraph graph, Predicate<BoundedSource<?>> mustStayBare) {
    Reach field = Reach.field(Read.Bounded.class, "source");
    graph
        .boundedReads()
        .forEach((read, step) -> {
          BoundedSource<?> source = read.getSource();
          if (!(source instanceof SourceProbe) && !mustStayBare.test(source)) {
            field.set(read, new SourceProbe<>(source, step));
            removals.add(() -> field.set(read, source));
          }
        });
  }

  public void remove() {
    removals.forEach(Runnable::run);
    removals.clear();
  }

  static <K, V> KvCoder<K, V> probed(Grouping<K> grouping, Coder<V> values) {
    return KvCoder.of(
        new KeyCoderProbe<>(grouping),
        grouping.seesValues() ? new ValueCoderProbe<>(values, grouping) : values);
  }
}
