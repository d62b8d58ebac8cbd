package dev.taillight.spark.driver;

import dev.taillight.beam.job.Engine;
import dev.taillight.model.wire.Protocol;
import dev.taillight.spark.executor.SparkHost;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.runners.spark.SparkPipelineOptions;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.package$;

/** Which Spark context a job is going to run on. A JVM has at most one at a time. */
public final class Contexts {
  private Contexts() {}

  public static Engine describe(SparkPipelineOptions options) {
    String master = masterOf(options);
    return new Engine(
        SparkHost.ENGINE,
        package$.MODULE$.SPARK_VERSION(),
        active().isEmpty(),
        Optional.of(master).filter(Contexts::isRemote));
  }

  /** The context that is running: before the job, one that the user provides or Beam reuses. */
  static Optional<SparkContext> active() {
    scala.Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    return active.isDefined()
        ? Optional.of(active.get()).filter(context -> !context.isStopped())
        : Optional.empty();
  }

  /** As Beam decides it: what spark-submit set wins over the option. */
  static String masterOf(SparkPipelineOptions options) {
    return active()
        .map(SparkContext::master)
        .orElseGet(() -> System.getProperty("spark.master", options.getSparkMaster()));
  }

  static boolean isLocal(String master) {
    return master.equals("local") || master.startsWith("local[");
  }

  static boolean isRemote(String master) {
    if (master.startsWith("local")) {
      return false;
    }
    return !master.startsWith("spark://")
        || !Stream.of(master.substring("spark://".length()).split(","))
            .map(Protocol::hostOf)
            .allMatch(Protocol::isLoopback);
  }
}
