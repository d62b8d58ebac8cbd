package dev.taillight.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** A Spark job that logs steadily while its server is killed, and is started again 30 s later. */
public final class Outage {
  private static final int WORKERS = 2;
  private static final int LINES_PER_SECOND = 450;
  private static final int LINES = 50 * LINES_PER_SECOND;
  private static final String FILTER = "resource.labels.step_id=Log";

  static final class LogSteadily extends DoFn<Long, Void> {
    @ProcessElement
    public void process(@Element Long part) {
      Pace pace = new Pace(LINES_PER_SECOND);
      for (int line = 0; line < LINES; line++) {
        pace.awaitTurn(line);
        LoggerFactory.getLogger(Outage.class)
            .atLevel(line % 100 == 0 ? Level.ERROR : Level.INFO)
            .log("part {} line {}", part, line);
      }
    }
  }

  private Outage() {}

  /** The pipeline. */
  public static void main(String[] arguments) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).create());
    pipeline.apply(GenerateSequence.from(0).to(WORKERS)).apply("Log", ParDo.of(new LogSteadily()));
    pipeline.run().waitUntilFinish();
  }

  static void run(ServerProcess server) throws IOException, InterruptedException {
    server.start();
    Process job = server.startJob("spark", WORKERS, List.of(), Outage.class, List.of());
    try {
      server.awaitEntries(FILTER, 1000);
      server.kill();
      Thread.sleep(Duration.ofSeconds(30));
      server.start();
      System.out.println(
          "The job ran on through the outage: "
              + job.isAlive()
              + ". Its exit code: "
              + job.waitFor());
    } finally {
      job.destroy();
    }
    List<String> stored = new ArrayList<>();
    ServerProcess.read(
        server.url(), FILTER, entry -> stored.add(entry.at("/jsonPayload/message").asText()));
    System.out.printf(
        "Logged %d lines, stored %d, of which distinct %d%n",
        WORKERS * LINES, stored.size(), Set.copyOf(stored).size());
  }
}
