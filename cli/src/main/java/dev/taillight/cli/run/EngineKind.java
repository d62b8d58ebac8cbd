package dev.taillight.cli.run;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** An embedded engine, known only by the names of its module, main class and runner. */
enum EngineKind {
  SPARK("cluster-spark", "dev.taillight.cluster.spark.SparkCluster", "TaillightSparkRunner"),
  FLINK("cluster-flink", "dev.taillight.cluster.flink.FlinkCluster", "TaillightFlinkRunner"),
  DIRECT("cluster", "dev.taillight.cluster.Launcher", "TaillightDirectRunner");

  private final String module;
  private final String mainClass;
  private final String runner;

  EngineKind(String module, String mainClass, String runner) {
    this.module = module;
    this.mainClass = mainClass;
    this.runner = runner;
  }

  /** The engine that a {@code --runner} value is for, if it is one of these. */
  static Optional<EngineKind> ofRunner(String runner) {
    String name = runner.substring(runner.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT);
    return Stream.of(values()).filter(engine -> name.contains(engine.name())).findFirst();
  }

  String module() {
    return module;
  }

  String mainClass() {
    return mainClass;
  }

  String runner() {
    return runner;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
