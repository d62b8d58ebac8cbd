package dev.taillight.server.entry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClipTest {
  @Test
  void cutsBetweenCharactersAndOnlyWhatIsTooLong() {
    assertThat(Clip.toBytes("😀😀😀", 12)).isEqualTo("😀😀😀");
    assertThat(Clip.toBytes("😀😀😀", 11)).isEqualTo("😀😀...");
    assertThat(Clip.toBytes("😀😀😀", 10)).isEqualTo("😀...");
  }
}
