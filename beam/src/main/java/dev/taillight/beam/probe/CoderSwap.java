package dev.taillight.beam.probe;

import dev.taillight.beam.reach.Reach;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValueBase;

/** A reach into Beam: changes the coder of a collection that is already in use. */
final class CoderSwap {
  private CoderSwap() {}

  @SuppressWarnings("unchecked") // The new coder takes the same values as the old one.
  static <T> void set(PCollection<T> collection, Coder<?> coder) {
    Reach sealed = Reach.field(PValueBase.class, "finishedSpecifying");
    sealed.set(collection, false);
    try {
      collection.setCoder((Coder<T>) coder);
    } finally {
      sealed.set(collection, true);
    }
  }
}
