package dev.taillight.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** What a command printed, and how it ended. */
record Outcome(int exitCode, String out, String err) {
  static Outcome of(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode = Main.run(args, out, err);
    return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  List<String> lines() {
    assertThat(exitCode).as(err).isZero();
    return out.lines().toList();
  }

  JsonNode json() throws IOException {
    return new ObjectMapper().readTree(String.join("\n", lines()));
  }

  /** Checks that the command failed with one line and no output, and returns that line. */
  String failure() {
    assertThat(exitCode).isNotZero();
    assertThat(out).isEmpty();
    assertThat(err).startsWith("taillight: ").hasLineCount(1);
    return err;
  }
}
