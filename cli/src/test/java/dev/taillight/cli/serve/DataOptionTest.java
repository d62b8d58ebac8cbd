package dev.taillight.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class DataOptionTest {
  @Test
  void theDefaultFolderFollowsXdg() {
    assertThat(DataOption.defaultFolder(Map.of("XDG_DATA_HOME", "/x", "HOME", "/h")))
        .hasToString("/x/taillight");
    assertThat(DataOption.defaultFolder(Map.of("XDG_DATA_HOME", "relative", "HOME", "/h")))
        .hasToString("/h/.local/share/taillight");
  }
}
