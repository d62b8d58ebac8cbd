package example;

import java.util.List;
import org.apache.beam.runners.spark.SparkContextOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.SdkHarnessOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes its own Spark context, and runs plain Spark work and two pipelines on it. */
public final class OwnContext {
  private static final Logger LOG = LoggerFactory.getLogger(OwnContext.class);

  static final class Use extends DoFn<KV<String, Iterable<Long>>, Void> {
    private final long millisPerValue;

    Use(long millisPerValue) {
      this.millisPerValue = millisPerValue;
    }

    @ProcessElement
    public void process(@Element KV<String, Iterable<Long>> group) throws InterruptedException {
      LOG.info("info on {}", group.getKey());
      LOG.debug("debug on {}", group.getKey());
      for (long _ : group.getValue()) {
        Thread.sleep(millisPerValue);
      }
    }
  }

  private OwnContext() {}

  public static void main(String[] arguments) {
    SparkContextOptions options =
        PipelineOptionsFactory.fromArgs(arguments).as(SparkContextOptions.class);
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("own"))) {
      options.setUsesProvidedSparkContext(true);
      options.setProvidedSparkContext(context);
      plainSpark(context);

      SdkHarnessOptions levels = options.as(SdkHarnessOptions.class);
      levels.setSdkHarnessLogLevelOverrides(
          new SdkHarnessOptions.SdkHarnessLogLevelOverrides()
              .addOverrideForClass(OwnContext.class, SdkHarnessOptions.LogLevel.DEBUG));
      group(options, 0).waitUntilFinish();

      levels.setSdkHarnessLogLevelOverrides(null);
      ExperimentalOptions.addExperiment(
          options.as(ExperimentalOptions.class), "enable_hot_key_logging");
      PipelineResult slow = group(options, 100);
      plainSpark(context);
      slow.waitUntilFinish();
    }
  }

  private static void plainSpark(JavaSparkContext context) {
    context.parallelize(List.of(1, 2), 2).foreach(number -> LOG.info("not part of any pipeline"));
  }

  private static PipelineResult group(PipelineOptions options, long millisPerValue) {
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("Numbers", GenerateSequence.from(0).to(100))
        .apply(
            "Key",
            MapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.longs()))
                .via(number -> KV.of(number < 10 ? "cold" : "hot", number)))
        .apply("Group", GroupByKey.create())
        .apply("Use", ParDo.of(new Use(millisPerValue)));
    return pipeline.run();
  }
}
