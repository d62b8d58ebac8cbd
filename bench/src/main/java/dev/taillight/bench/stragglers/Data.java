package dev.taillight.bench.stragglers;

import dev.taillight.model.job.Straggler.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A scenario's rows, in the parts that its source or files have. */
final class Data {
  private static final int VALUES_PER_KEY = 4;
  private static final int PADDING = 40;

  /** Files are read ahead, so they must be much larger than a buffer to show progress. */
  private static final int FILE_PADDING = 600;

  private final Scenario scenario;
  private final SplittableRandom random;
  private final List<List<Row>> parts = new ArrayList<>();

  private Data(Scenario scenario) {
    this.scenario = scenario;
    this.random = new SplittableRandom(scenario.seed()).split();
  }

  static List<List<Row>> of(Scenario scenario) {
    return new Data(scenario).make();
  }

  private List<List<Row>> make() {
    int each = scenario.setting().rowsPerPart();
    int extra = (int) (each * (scenario.excess() - 1));
    for (int part = 0; part < scenario.setting().parts(); part++) {
      parts.add(rows(each, "", 1));
    }
    // In many waves, a fault in the last would hold nothing up until its own start.
    int faulty = random.nextInt(Setting.WORKERS);
    int other = (faulty + 1) % Setting.WORKERS;
    String key = word(8);
    switch (scenario.kind()) {
      case MILD_RANGES -> parts.forEach(part -> part.addAll(rows(random.nextInt(each / 2), "", 1)));
      case MILD_KEYS -> spread(each * 2 / 5, _ -> new Row(key, 1, "", word(PADDING)));
      case ABSORBED_KEY ->
          parts.forEach(part ->
              part.replaceAll(
                  row -> random.nextInt(10) == 0 ? row : new Row(key, 1, "", row.padding())));
      case HARMLESS_KEY -> spread(4 * each, _ -> new Row(key, 1, "", word(PADDING)));
      case HOT_GROUP, HOT_JOIN, HOT_STATE, HOT_AND_STOPPED ->
          spread(extra, _ -> new Row(key, 1, Cause.HOT_KEY.name(), word(PADDING)));
      case HOT_BYTES ->
          spread(extra / 20, _ -> new Row(key, 20, Cause.HOT_KEY.name(), word(30 * PADDING)));
      case COLLIDING_KEYS ->
          spread(
              extra,
              row ->
                  new Row(key + colliding(row % 16), 1, Cause.UNEVEN_INPUT.name(), word(PADDING)));
      case UNEVEN_RANGES, LARGE_GZIP ->
          parts.set(faulty, rows(each + extra, Cause.UNEVEN_INPUT.name(), 1));
      case ONLY_GZIP -> {
        parts.clear();
        parts.add(rows(each + extra * 2 / 3, Cause.UNEVEN_INPUT.name(), 1));
      }
      case COSTLY_PART ->
          parts.set(
              faulty, rows(each, Cause.UNDETERMINED.name(), (int) Math.round(scenario.excess())));
      case STUCK_CALL -> hang(parts.get(faulty));
      case UNEVEN_AND_STUCK -> {
        parts.set(faulty, rows(each + extra, Cause.UNEVEN_INPUT.name(), 1));
        hang(parts.get(other));
      }
      default -> {}
    }
    return parts;
  }

  private List<Row> rows(int count, String planted, int units) {
    List<Row> rows = new ArrayList<>();
    String key = "";
    for (int row = 0; row < count; row++) {
      key = row % VALUES_PER_KEY == 0 ? word(8) : key;
      rows.add(
          new Row(
              key,
              units,
              planted,
              word(scenario.shape() == Kind.Shape.FILES ? FILE_PADDING : PADDING)));
    }
    return rows;
  }

  private void spread(int count, IntFunction<Row> make) {
    for (int row = 0; row < count; row++) {
      parts.get(random.nextInt(parts.size())).add(make.apply(row));
    }
  }

  private void hang(List<Row> part) {
    int index = random.nextInt(part.size() / 2);
    part.set(
        index,
        new Row(part.get(index).key(), 0, Cause.STUCK_ELEMENT.name(), part.get(index).padding()));
  }

  /** The bytes of "Aa" and "BB" have the same hash code, and so do all words of four of them. */
  private static String colliding(int number) {
    return IntStream.range(0, 4)
        .mapToObj(bit -> (number >> bit & 1) == 0 ? "Aa" : "BB")
        .collect(Collectors.joining());
  }

  private String word(int letters) {
    return random
        .ints(letters, 'a', 'z' + 1)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }
}
