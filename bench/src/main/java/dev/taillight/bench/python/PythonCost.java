package dev.taillight.bench.python;

import dev.taillight.bench.Flags;
import dev.taillight.bench.ServerProcess;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Python's WordCount on Taillight's job service, beside Beam's own job server at its best. */
public final class PythonCost {
  private static final int WORKERS = 2;
  private static final int WORDS_IN_A_LINE = 10;

  private final ServerProcess server;
  private final String python;
  private final Path input;

  private PythonCost(ServerProcess server, String python, Path input) {
    this.server = server;
    this.python = python;
    this.input = input;
  }

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Flags flags = new Flags(arguments, "python [--python PROGRAM] [--lines N] [--pairs N]");
    String python = flags.text("--python").orElse("python3");
    PythonCost cost =
        new PythonCost(server, python, textOf(flags.number("--lines", 300_000), server.folder()));
    server.start();
    int ourPort = ServerProcess.freePort();
    int stockPort = ServerProcess.freePort();
    Process ours =
        server.command(
            "job-server",
            "--port",
            Integer.toString(ourPort),
            "--workers",
            Integer.toString(WORKERS),
            "--python",
            python);
    Process stock =
        server.startJob(
            "spark",
            WORKERS,
            List.of("spark.locality.wait=0"),
            StockJobServer.class,
            List.of(Integer.toString(stockPort), "--runner=SparkRunner"));
    try {
      cost.compare(
          List.of("--job_endpoint=127.0.0.1:" + ourPort),
          cost.stockOptions(stockPort),
          flags.number("--pairs", 5));
    } finally {
      for (Process service : List.of(ours, stock)) {
        service.destroy();
        service.waitFor();
      }
    }
  }

  private void compare(List<String> ours, List<String> stock, int pairs)
      throws IOException, InterruptedException {
    DescriptiveStatistics ratios = new DescriptiveStatistics();
    // The first pair warms the two job servers up.
    for (int pair = 0; pair <= pairs; pair++) {
      boolean oursFirst = pair % 2 == 0;
      Result first = count(oursFirst ? ours : stock);
      Result second = count(oursFirst ? stock : ours);
      if (first.lines().isEmpty() || !first.lines().equals(second.lines())) {
        throw new IOException("The two job servers' counts differ.");
      }
      double watched = (oursFirst ? first : second).seconds();
      double plain = (oursFirst ? second : first).seconds();
      System.out.printf(
          Locale.ROOT,
          "%s: %.1f s, and %.1f s on Beam's job server%n",
          pair == 0 ? "warm-up" : "pair " + pair,
          watched,
          plain);
      if (pair > 0) {
        ratios.addValue(watched / plain);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "ratio: mean %.2f, from %.2f to %.2f%n",
        ratios.getMean(),
        ratios.getMin(),
        ratios.getMax());
  }

  private record Result(double seconds, List<String> lines) {}

  private Result count(List<String> options) throws IOException, InterruptedException {
    Path output = Files.createTempDirectory(server.folder(), "counts");
    List<String> command =
        new ArrayList<>(
            List.of(
                python,
                ServerProcess.HOME.resolve("examples/python/wordcount.py").toString(),
                "--input=" + input,
                "--output=" + output.resolve("counts"),
                "--runner=PortableRunner"));
    command.addAll(options);
    long start = System.nanoTime();
    server.awaitSuccess(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(
                ProcessBuilder.Redirect.appendTo(server.folder().resolve("output").toFile()))
            .start(),
        "wordcount.py");
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    List<String> lines = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(output, "counts-*")) {
      for (Path file : files) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return new Result(seconds, lines.stream().sorted().toList());
  }

  /** A harness that lasts for the job, with no Docker, and no jars to copy. */
  private List<String> stockOptions(int port) throws IOException {
    Path boot =
        Files.writeString(
            server.folder().resolve("boot"),
            "#!/bin/sh\nPROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION=python exec '%s' '%s' \"$@\"\n"
                .formatted(
                    python, ServerProcess.HOME.resolve("bench/src/main/python/stock_boot.py")));
    boot.toFile().setExecutable(true);
    Path nothing = server.folder().resolve("nothing.jar");
    new JarOutputStream(Files.newOutputStream(nothing), new Manifest()).close();
    return List.of(
        "--job_endpoint=127.0.0.1:" + port,
        "--environment_type=PROCESS",
        "--environment_options=process_command=" + boot,
        "--environment_cache_millis=600000",
        "--files_to_stage=" + nothing);
  }

  /** One word in 2,000 is "love". */
  private static Path textOf(int lines, Path folder) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<String> words =
        IntStream.range(0, 2000)
            .mapToObj(word ->
                word == 0
                    ? "love"
                    : random
                        .ints(random.nextInt(2, 9), 'a', 'z' + 1)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
            .toList();
    return Files.write(
        folder.resolve("input.txt"),
        IntStream.range(0, lines)
            .mapToObj(line ->
                random
                    .ints(WORDS_IN_A_LINE, 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" ")))
            .toList());
  }
}
