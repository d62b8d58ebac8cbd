package dev.taillight.examples;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** A made-up text, the same each time. */
final class SampleText {
  private static final int LINES = 5000;
  private static final List<String> SUBJECTS =
      List.of(
          "The night train",
          "A lighthouse",
          "Every harbour",
          "The last ferry",
          "An old road",
          "The morning fog");
  private static final List<String> VERBS =
      List.of("carries", "remembers", "waits for", "outruns", "follows", "hides");
  private static final List<String> OBJECTS =
      List.of(
          "the rain",
          "a red lamp",
          "love",
          "the tide",
          "a distant bell",
          "the long way home",
          "winter",
          "a letter");

  private SampleText() {}

  static Path writeTo(Path file) throws IOException {
    Random random = new Random(1);
    Function<List<String>, String> any = words -> words.get(random.nextInt(words.size()));
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    return Files.write(
        file,
        Stream.generate(
                () -> any.apply(SUBJECTS) + " " + any.apply(VERBS) + " " + any.apply(OBJECTS) + ".")
            .limit(LINES)
            .toList());
  }
}
