package dev.taillight.worker.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.worker.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PauseWatchTest {
  /** Prints its warnings, and ends with its standard input. */
  static final class Watched {
    public static void main(String[] args) throws IOException {
      new PauseWatch(System.out::println).start();
      System.out.println("started");
      System.in.readAllBytes();
    }

    private Watched() {}
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void warnsOfAProcessThatWasStopped() throws Exception {
    Process child = ChildJvm.start(Watched.class);
    try {
      BufferedReader printed = child.inputReader();
      assertThat(printed.readLine()).isEqualTo("started");

      String stopAndGo = "kill -STOP $0 && sleep 2.5 && kill -CONT $0";
      assertThat(
              new ProcessBuilder("sh", "-c", stopAndGo, Long.toString(child.pid()))
                  .start()
                  .waitFor())
          .isZero();

      assertThat(printed.readLine())
          .containsPattern("stood still for \\d+\\.\\d s")
          .contains("Garbage collection does not account for it");
    } finally {
      child.destroyForcibly();
    }
  }
}
