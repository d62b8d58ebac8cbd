package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Passes one element through every kind of step, and logs in every way and place on its way. */
public final class Talkative {
  private static final Logger STEPS = LoggerFactory.getLogger("example.steps");

  /** It declares a region of its own, as a program may. */
  public interface Options extends PipelineOptions {
    @Default.String("unset")
    String getDatabasePassword();

    void setDatabasePassword(String password);

    @Default.String("south")
    String getRegion();

    void setRegion(String region);

    String getHostFile();

    void setHostFile(String path);
  }

  static final class OneNumber extends BoundedSource<Integer> {
    @Override
    public List<OneNumber> split(long bundleBytes, PipelineOptions options) {
      return List.of(this);
    }

    @Override
    public long getEstimatedSizeBytes(PipelineOptions options) {
      return 1;
    }

    @Override
    public Coder<Integer> getOutputCoder() {
      return VarIntCoder.of();
    }

    @Override
    public BoundedReader<Integer> createReader(PipelineOptions options) {
      LoggerFactory.getLogger("example.verbose.Source").debug("verbose debug in the source");
      return new OneReader();
    }

    final class OneReader extends BoundedReader<Integer> {
      @Override
      public boolean start() {
        STEPS.info("Source: start");
        return true;
      }

      @Override
      public boolean advance() {
        return false;
      }

      @Override
      public Integer getCurrent() {
        return 7;
      }

      @Override
      public void close() {
        STEPS.info("Source: close");
      }

      @Override
      public BoundedSource<Integer> getCurrentSource() {
        return OneNumber.this;
      }
    }
  }

  /** Both steps inherit their lifecycle methods, so a frame's class does not tell them apart. */
  abstract static class Announcing<T> extends DoFn<Integer, T> {
    abstract String step();

    @Setup
    public void setup() {
      STEPS.info("{}: setup", step());
    }

    @StartBundle
    public void startBundle() {
      STEPS.info("{}: start bundle", step());
    }

    @FinishBundle
    public void finishBundle() {
      STEPS.info("{}: finish bundle", step());
    }

    @Teardown
    public void teardown() {
      STEPS.info("{}: teardown", step());
    }
  }

  static final class Before extends Announcing<Integer> {
    @Override
    String step() {
      return "Outer/Before";
    }

    @ProcessElement
    public void process(@Element Integer number, OutputReceiver<Integer> out) {
      STEPS.info("Outer/Before: before output");
      out.output(number);
      STEPS.info("Outer/Before: after output");
    }
  }

  static final class After extends Announcing<KV<String, Integer>> {
    @Override
    String step() {
      return "After";
    }

    @ProcessElement
    public void process(@Element Integer number, OutputReceiver<KV<String, Integer>> out) {
      STEPS.info("After: process");
      out.output(KV.of("key", number));
    }
  }

  /** One class in two steps. */
  static final class Twin extends DoFn<Integer, Integer> {
    private final String step;

    Twin(String step) {
      this.step = step;
    }

    @Setup
    public void setup() {
      LoggerFactory.getLogger("example.twins").info(step);
    }

    @ProcessElement
    public void process(@Element Integer number, OutputReceiver<Integer> out) {
      STEPS.info("{}: process", step);
      out.output(number);
    }
  }

  static final class Sum extends Combine.CombineFn<Integer, Integer, Integer> {
    @Override
    public Integer createAccumulator() {
      return 0;
    }

    @Override
    public Integer addInput(Integer sum, Integer number) {
      STEPS.info("Sum: add");
      return sum + number;
    }

    @Override
    public Integer mergeAccumulators(Iterable<Integer> sums) {
      int total = 0;
      for (int sum : sums) {
        total += sum;
      }
      return total;
    }

    @Override
    public Integer extractOutput(Integer sum) {
      STEPS.info("Sum: extract");
      return sum;
    }
  }

  /** Spark ends a global combine on its driver. */
  static final class Joined extends Combine.BinaryCombineFn<String> {
    @Override
    public String apply(String left, String right) {
      return left + right;
    }

    @Override
    public String extractOutput(Combine.Holder<String> joined) {
      STEPS.info("Joined: extract");
      return super.extractOutput(joined);
    }
  }

  static final class Talk extends DoFn<KV<String, Integer>, Void> {
    @ProcessElement
    public void process(PipelineOptions pipelineOptions) throws IOException, InterruptedException {
      Options options = pipelineOptions.as(Options.class);
      throughEachLibrary();
      atEachLevel();
      awkwardly();

      Logger log = LoggerFactory.getLogger(Talkative.class);
      MDC.put("order", "42");
      log.warn("with details", new IllegalStateException("attached"));
      MDC.remove("order");
      log.info("connecting with {}", options.getDatabasePassword());

      Thread own = new Thread(() -> STEPS.info("Talk: own thread"));
      own.start();
      own.join();
      if (options.getHostFile() != null) {
        Files.writeString(
            Path.of(options.getHostFile()),
            "W0102 03:04:05.000006    1234 eviction_manager.go:366] eviction manager: must evict\n",
            StandardOpenOption.APPEND);
      }
    }

    private static void throughEachLibrary() {
      String name = "example.libraries";
      LoggerFactory.getLogger(name).info("slf4j {}", "info");
      java.util.logging.Logger.getLogger(name).warning("jul warning");
      org.apache.log4j.Logger.getLogger(name).error("log4j1 error");
      org.apache.logging.log4j.LogManager.getLogger(name).info("log4j2 {}", "info");
      org.apache.commons.logging.LogFactory.getLog(name).warn("commons warning");
      System.out.printf("standard %s%n", "output");
      System.err.println("standard error");
      new IOException("printed", new ArithmeticException()).printStackTrace();
    }

    private static void atEachLevel() {
      LoggerFactory.getLogger("example.verbose").trace("verbose trace");
      java.util.logging.Logger.getLogger("example.verbose.Jul").fine("verbose jul fine");
      LoggerFactory.getLogger("example.quiet").info("quiet info");
      LoggerFactory.getLogger("example.quiet").warn("quiet warning");
      LoggerFactory.getLogger("example.plain").debug("plain debug");
      LoggerFactory.getLogger("example.plain").info("plain info");
    }

    private static void awkwardly() {
      Logger log = LoggerFactory.getLogger("example.awkward");
      log.info("é".repeat(200_000));
      log.info("half \ud83d nul \u0000 escape \u001b[2J");
      log.info(
          "throwing {}",
          new Object() {
            @Override
            public String toString() {
              throw new UnsupportedOperationException();
            }
          });
      Exception first = new Exception("first");
      first.initCause(new Exception("second", first));
      log.info("cyclic", first);
    }
  }

  static final class Outer extends PTransform<PCollection<Integer>, PCollection<Integer>> {
    @Override
    public PCollection<Integer> expand(PCollection<Integer> numbers) {
      return numbers.apply("Before", ParDo.of(new Before()));
    }
  }

  private Talkative() {}

  public static void main(String[] arguments) {
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).as(Options.class));
    pipeline
        .apply("Source", Read.from(new OneNumber()))
        .apply("First twin", ParDo.of(new Twin("First twin")))
        .apply("Second twin", ParDo.of(new Twin("Second twin")))
        .apply("Outer", new Outer())
        .apply("After", ParDo.of(new After()))
        .apply("Sum", Combine.perKey(new Sum()))
        .apply("Talk", ParDo.of(new Talk()));
    pipeline.apply("Words", Create.of("a", "b")).apply("Joined", Combine.globally(new Joined()));
    pipeline.run().waitUntilFinish();
  }
}
