package dev.taillight.beam.probe;

import dev.taillight.worker.Agents;
import dev.taillight.worker.meter.KeyProbe;
import dev.taillight.worker.meter.WorkMeter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;

/**
 * Sees a grouping's keys without a step of its own: a runner encodes each key on its way into the
 * shuffle, and decodes it when a work item turns to its values. The salt travels in here, among the
 * job's code, and not in the options.
 */
final class KeyCoderProbe<K> extends ForwardingCoder<K> implements KeyProbe<K> {
  private static final long serialVersionUID = 1;

  // An array, since engines' serializers cannot all rebuild the JDK's immutable lists.
  private final String[] steps;
  private final byte[] salt;
  private final boolean showsValues;

  KeyCoderProbe(Coder<K> delegate, List<String> steps, byte[] salt, boolean showsValues) {
    super(delegate);
    this.steps = steps.toArray(String[]::new);
    this.salt = salt;
    this.showsValues = showsValues;
  }

  @Override
  void encoded(K key) {
    WorkMeter meter = Agents.currentMeter();
    if (meter != null) {
      meter.keySent(this, key);
    }
  }

  @Override
  void decoded(K key) {
    WorkMeter meter = Agents.currentMeter();
    if (meter != null) {
      meter.keyReceived(this, key);
    }
  }

  @Override
  public List<String> steps() {
    return List.of(steps);
  }

  @Override
  public byte[] encode(K key) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    delegate.encode(key, bytes);
    return bytes.toByteArray();
  }

  @Override
  public byte[] salt() {
    return salt;
  }

  @Override
  public boolean showsValues() {
    return showsValues;
  }
}
