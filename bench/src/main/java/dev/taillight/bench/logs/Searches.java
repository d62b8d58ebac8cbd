package dev.taillight.bench.logs;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Times searches, each of which differs from the last, and holds the contenders' answers equal. */
final class Searches {
  private static final int TIMED = 20;
  private static final Pattern INVOICE = Pattern.compile("invoice ([0-9a-f]{16})");

  /** A contender warms up on a kind of search for this long. */
  private static final Duration WARM_UP = Duration.ofSeconds(10);

  private final Generator generator;
  private final int jobs;
  private final Map<Ask, Set<String>> answers = new HashMap<>();

  Searches(Generator generator, int jobs) {
    this.generator = generator;
    this.jobs = jobs;
  }

  /** The median, in milliseconds. */
  double time(Ask.Answerer contender, Ask.Kind kind) throws IOException {
    return timeInTurns(List.of(contender), kind, 1)[0];
  }

  /** Each contender's median. They take turns, so that a change in the machine's pace hits all. */
  double[] timeInTurns(List<Ask.Answerer> contenders, Ask.Kind kind, int rounds)
      throws IOException {
    for (Ask.Answerer contender : contenders) {
      warmUp(contender, kind);
    }
    double[][] millis = new double[contenders.size()][rounds * TIMED];
    for (int turn = 0; turn < rounds * TIMED; turn++) {
      Ask ask = ask(kind, turn % TIMED);
      for (int contender = 0; contender < millis.length; contender++) {
        millis[contender][turn] = timeChecked(contenders.get(contender), ask);
      }
    }
    return Stream.of(millis).mapToDouble(new Median()::evaluate).toArray();
  }

  private void warmUp(Ask.Answerer contender, Ask.Kind kind) throws IOException {
    long warmBy = System.nanoTime() + WARM_UP.toNanos();
    List<Ask> warmUps =
        IntStream.range(0, TIMED).mapToObj(number -> ask(kind, TIMED + number)).toList();
    for (int count = 0; System.nanoTime() - warmBy < 0; count++) {
      contender.answer(warmUps.get(count % TIMED));
    }
  }

  private double timeChecked(Ask.Answerer contender, Ask ask) throws IOException {
    Ask.Answer answer = contender.answer(ask);
    Set<String> found = Set.copyOf(answer.found());
    if (found.isEmpty() || !answers.computeIfAbsent(ask, _ -> found).equals(found)) {
      throw new IOException(
          "%s found %s, and another contender %s.".formatted(ask, found, answers.get(ask)));
    }
    return answer.millis();
  }

  private Ask ask(Ask.Kind kind, int number) {
    int job = number % jobs;
    String text =
        switch (kind) {
          case NEWEST, HISTOGRAM -> "";
          case STEP_ERRORS -> number / jobs % 2 == 0 ? "ParseOrders" : "Bill";
          case RARE_TEXT -> invoiceOf(job, number).toUpperCase(Locale.ROOT);
          case REGEX ->
              "billing service took 9%d[0-9]{2} ms for customer %d"
                  .formatted(number / 10, number % 10);
          case COMMON_TEXT -> number % 2 == 0 ? "BILLED CUSTOMER" : "parsed order";
        };
    return new Ask(kind, Generator.jobId(job), text, generator.startOf(job));
  }

  private String invoiceOf(int job, int number) {
    return Stream.generate(generator.reportsOf(job, number % Generator.WORKERS))
        .flatMap(report -> report.lines().stream())
        .flatMap(line -> INVOICE.matcher(line.message()).results())
        .skip(number)
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
