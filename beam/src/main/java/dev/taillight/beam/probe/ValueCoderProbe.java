package dev.taillight.beam.probe;

import dev.taillight.worker.Agents;
import dev.taillight.worker.meter.WorkMeter;
import org.apache.beam.sdk.coders.Coder;

/** Counts a grouping's values as they are decoded, which shows progress inside one large key. */
final class ValueCoderProbe<V> extends ForwardingCoder<V> {
  private static final long serialVersionUID = 1;

  ValueCoderProbe(Coder<V> delegate) {
    super(delegate);
  }

  @Override
  void decoded(V value) {
    WorkMeter meter = Agents.currentMeter();
    if (meter != null) {
      meter.valueReceived();
    }
  }
}
