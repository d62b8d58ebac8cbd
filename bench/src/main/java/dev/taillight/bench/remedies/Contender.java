package dev.taillight.bench.remedies;

import java.util.List;

/** A way to run a job that has a slow worker: Spark's settings, and the pipeline's options. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
enum Contender {
  STOCK(List.of(), List.of()),
  SPECULATION(List.of("spark.speculation=true"), List.of()),
  TUNED(
      List.of(
          "spark.speculation=true",
          "spark.speculation.quantile=0.25",
          "spark.speculation.multiplier=1.1",
          "spark.speculation.efficiency.enabled=false",
          "spark.locality.wait=0"),
      List.of()),
  MIGRATE(List.of(), List.of("--slowWorkerPolicy=MIGRATE")),
  RESTART(List.of(), List.of("--slowWorkerPolicy=RESTART", "--speculativeExecution=ON"));

  private final List<String> conf;
  private final List<String> taillightOptions;

  Contender(List<String> conf, List<String> taillightOptions) {
    this.conf = conf;
    this.taillightOptions = taillightOptions;
  }

  boolean isWatched() {
    return !taillightOptions.isEmpty();
  }

  List<String> conf() {
    return conf;
  }

  List<String> options() {
    return isWatched() ? taillightOptions : List.of("--runner=SparkRunner");
  }
}
