package dev.taillight.cluster.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskManagerOutputTest {
  @TempDir Path home;

  @Test
  void aFatalExitNamesTheOutOfMemoryErrorBeforeItAndAKillDoesNot() throws IOException {
    TaskManagerOutput output = new TaskManagerOutput(home, "one");
    Files.writeString(
        output.log(),
        "INFO a line\n".repeat(10_000)
            + "ERROR Fatal error\njava.lang.OutOfMemoryError: Metaspace\n\tat Some.where\n");

    assertThat(output.describeExit(1))
        .isEqualTo(
            "The task manager exited with code 1 after java.lang.OutOfMemoryError: Metaspace");
    assertThat(output.describeExit(137)).isEqualTo("The task manager exited with code 137.");
  }

  @Test
  void aJvmThatDoesNotStartIsQuoted() throws IOException {
    TaskManagerOutput output = new TaskManagerOutput(home, "one");
    Files.writeString(
        output.console(),
        "Unrecognized option: -Xnonsense\nError: Could not create the Java Virtual Machine.\n");

    assertThat(output.describeFailedStart(1))
        .isEqualTo(
            "A task manager exited with code 1 (Unrecognized option: -Xnonsense). Check the --conf"
                + " settings.");
  }
}
