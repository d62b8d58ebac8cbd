package dev.taillight.e2e.flink;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A user's pipeline. Each subtask logs lines that start with the job's name, and one then waits for
 * the file that {@code --gate} names.
 */
public final class Held extends DoFn<Long, Void> {
  private static final Logger LOG = LoggerFactory.getLogger(Held.class);

  public interface Options extends PipelineOptions {
    String getGate();

    void setGate(String file);
  }

  @Setup
  public void setup(PipelineOptions options) {
    LOG.info("{} setup", options.getJobName());
  }

  @ProcessElement
  public void process(PipelineOptions options) throws InterruptedException {
    String name = options.getJobName();
    LOG.info("{} waits in process {}", name, ProcessHandle.current().pid());
    while (!Files.exists(Path.of(options.as(Options.class).getGate()))) {
      Thread.sleep(50);
    }
    LOG.debug("{} debug", name);
    java.util.logging.Logger.getLogger(LOG.getName()).fine(name + " fine");
    System.out.println(name + " printed");
    Thread own = new Thread(() -> LOG.info("{} own thread", name));
    own.start();
    own.join();
    CountDownLatch pooled = new CountDownLatch(1);
    ForkJoinPool.commonPool()
        .execute(() -> {
          LOG.info("{} common pool", name);
          pooled.countDown();
        });
    pooled.await();
  }

  public static void main(String[] arguments) {
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).as(Options.class));
    pipeline.apply("One", GenerateSequence.from(0).to(1)).apply("Hold", ParDo.of(new Held()));
    pipeline.run().waitUntilFinish();
  }
}
