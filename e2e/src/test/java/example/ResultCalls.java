package example;

import java.io.IOException;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;

/**
 * Runs a job that succeeds, one that fails and one that it cancels, and prints what it sees of
 * each.
 */
public final class ResultCalls {
  public static final int OBSERVATIONS = 9;

  private static final CountDownLatch WAITING = new CountDownLatch(1);
  private static final CountDownLatch RELEASED = new CountDownLatch(1);
  private static final Queue<String> GROUPS = new ConcurrentLinkedQueue<>();

  static final class Counting extends DoFn<Long, KV<Long, Long>> {
    @ProcessElement
    public void process(@Element Long number, OutputReceiver<KV<Long, Long>> out) {
      Metrics.counter("example", "sum").inc(number);
      out.output(KV.of(number % 3, number));
    }
  }

  static final class Collecting extends DoFn<KV<Long, Iterable<Long>>, Void> {
    @ProcessElement
    public void process(@Element KV<Long, Iterable<Long>> group) {
      Set<Long> values = new TreeSet<>();
      group.getValue().forEach(values::add);
      GROUPS.add(group.getKey() + "=" + values);
    }
  }

  static final class Waiting extends DoFn<Integer, Void> {
    @ProcessElement
    public void process() throws InterruptedException {
      WAITING.countDown();
      RELEASED.await();
    }
  }

  private ResultCalls() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    PipelineOptions options = PipelineOptionsFactory.fromArgs(arguments).create();
    Pipeline counting = Pipeline.create(options);
    counting
        .apply(GenerateSequence.from(0).to(10))
        .apply("Count", ParDo.of(new Counting()))
        .apply(GroupByKey.create())
        .apply(ParDo.of(new Collecting()));
    PipelineResult done = counting.run();
    saw(done.getClass().getName());
    saw(done.waitUntilFinish() + ", then " + done.getState());
    saw(GROUPS.stream().sorted().toList());
    for (MetricResult<Long> counter :
        done.metrics()
            .queryMetrics(
                MetricsFilter.builder()
                    .addNameFilter(MetricNameFilter.inNamespace("example"))
                    .build())
            .getCounters()) {
      saw("counted " + counter.getAttempted() + " in " + counter.getKey().stepName());
    }

    Pipeline failing = Pipeline.create(options);
    failing.apply(Create.of(1)).apply(ParDo.of(new Failing()));
    try {
      failing.run().waitUntilFinish();
    } catch (RuntimeException e) {
      saw(e.getClass().getName() + " from " + e.getCause());
    }

    options.as(DirectOptions.class).setBlockOnRun(false);
    Pipeline waiting = Pipeline.create(options);
    waiting.apply(Create.of(1)).apply(ParDo.of(new Waiting()));
    PipelineResult running = waiting.run();
    WAITING.await();
    saw("after a timed wait " + running.waitUntilFinish(org.joda.time.Duration.millis(100)));
    saw(running.getState());
    saw(running.cancel());
    saw(running.getState());
    RELEASED.countDown();
  }

  private static void saw(Object what) {
    System.out.println("saw: " + what);
  }
}
