package dev.taillight.worker.meter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.taillight.model.job.KeyCounts;
import dev.taillight.model.job.Progress;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.step.StepFinder;
import dev.taillight.worker.step.StepTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkMeterTest {
  private static final StepFinder STEPS =
      new StepFinder(new StepTable(List.of("Use"), Map.of(), List.of()));

  private final AtomicReference<String> mark = new AtomicReference<>();
  private final WorkMeter meter = new WorkMeter("S1", "7", mark::get);

  private record TextKeys(String saltText, boolean showsValues) implements KeyProbe<String> {
    @Override
    public List<String> steps() {
      return List.of("Group");
    }

    @Override
    public byte[] encode(String key) {
      return key.getBytes(UTF_8);
    }

    @Override
    public byte[] salt() {
      return saltText.getBytes(UTF_8);
    }
  }

  @Test
  void aSmallInputIsCountedExactly() {
    KeyCounts counts =
        count(new TextKeys("a", true), 1000, number -> number % 4 == 0 ? "other" : "hot");

    assertThat(counts.total()).isEqualTo(1000);
    assertThat(counts.heaviest())
        .extracting(key -> key.value() + "=" + key.count())
        .containsExactly("hot=750", "other=250");
  }

  @Test
  void aHotKeyAmongMillionsOfOthersIsFoundWithItsShareWhateverItsPeriod() {
    KeyCounts counts =
        count(
            new TextKeys("a", true), 4_000_000, number -> number % 4 == 0 ? "hot" : "key" + number);

    assertThat(counts.total()).isEqualTo(4_000_000);
    assertThat(counts.heaviest().get(0).value()).isEqualTo("hot");
    assertThat(counts.heaviest().get(0).count() / 4e6).isCloseTo(0.25, within(0.025));
  }

  @Test
  void aKeyLeavesOnlyAsAHashThatDependsOnTheSalt() {
    KeyCounts first = count(new TextKeys("a", false), 10, number -> "private-key");
    KeyCounts second = count(new TextKeys("b", false), 10, number -> "private-key");

    assertThat(new String(Wire.encode(first), UTF_8)).doesNotContain("private-key");
    assertThat(first.heaviest().get(0).hash())
        .hasSize(16)
        .isNotEqualTo(second.heaviest().get(0).hash());
  }

  @Test
  void timeGoesToTheKeyAndStepAtHandUnderTheHashThatCountsUse() {
    TextKeys keys = new TextKeys("a", false);
    String longKey = "hot".repeat(1000);
    meter.sample(5000);
    mark.set("Use/ParMultiDo(Use)");
    meter.keyReceived(keys, "small");
    meter.sample(100);
    meter.keyReceived(keys, longKey);
    meter.valueReceived();
    meter.sample(900);

    String hash = count(keys, 1, number -> longKey).heaviest().get(0).hash();
    assertThat(meter.updates(STEPS))
        .containsExactly(new Progress("7", 1, 1000, "Use", new Progress.KeyTime(hash, 900)));
  }

  private static KeyCounts count(
      TextKeys keys, int elements, java.util.function.IntFunction<String> keyOf) {
    WorkMeter sender = new WorkMeter("S0", "1", () -> null);
    IntStream.range(0, elements).forEach(number -> sender.keySent(keys, keyOf.apply(number)));
    return (KeyCounts) sender.updates(STEPS).get(1);
  }
}
