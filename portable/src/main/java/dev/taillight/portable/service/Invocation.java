package dev.taillight.portable.service;

import dev.taillight.beam.job.WatchedJob;
import dev.taillight.model.log.Severity;
import dev.taillight.portable.job.PortableRun;
import dev.taillight.worker.thread.OwnThreads;
import java.util.function.Consumer;
import org.apache.beam.model.jobmanagement.v1.JobApi.JobMessage;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.runners.fnexecution.provisioning.JobInfo;
import org.apache.beam.runners.jobsubmission.JobInvocation;
import org.apache.beam.runners.jobsubmission.PortablePipelineResult;
import org.apache.beam.runners.jobsubmission.PortablePipelineRunner;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.util.concurrent.ListeningExecutorService;

/** A job as the Job API shows it: Beam's own states and messages, and Taillight's messages too. */
final class Invocation extends JobInvocation {
  private final Runner runner;

  Invocation(
      JobInfo job,
      ListeningExecutorService executor,
      RunnerApi.Pipeline pipeline,
      PortableRun run,
      Turns.Turn turn,
      boolean sharesConsole) {
    this(job, executor, pipeline, new Runner(run, turn, sharesConsole, new Messages()));
  }

  private Invocation(
      JobInfo job, ListeningExecutorService executor, RunnerApi.Pipeline pipeline, Runner runner) {
    super(job, executor, pipeline, runner);
    this.runner = runner;
  }

  @Override
  public synchronized void addMessageListener(Consumer<JobMessage> listener) {
    runner.messages().addListener(listener);
    super.addMessageListener(listener);
  }

  /** Beam's would interrupt the run, and call the job cancelled before it has stopped. */
  @Override
  public synchronized void cancel() {
    runner.run().cancel();
    runner.turn().giveUpIfWaiting();
  }

  private record Runner(PortableRun run, Turns.Turn turn, boolean sharesConsole, Messages messages)
      implements PortablePipelineRunner {
    @Override
    public PortablePipelineResult run(RunnerApi.Pipeline pipeline, JobInfo job) throws Exception {
      PortablePipelineResult result;
      try {
        if (turn.isBehindAJob()) {
          messages.add(
              Severity.WARNING,
              "This job waits for earlier ones, since the job service runs one at a time.");
        }
        turn.await();
        result = run.run(pipeline, job, this::follow);
      } catch (Exception | Error e) {
        // Work items may still be running, so the submitter hears of the end only after theirs.
        end();
        throw e;
      }
      turn.jobEnded();
      OwnThreads.start("taillight-job-end", this::end);
      return result;
    }

    private void end() {
      try (turn) {
        run.stopContext();
      }
    }

    private void follow(WatchedJob job) {
      if (sharesConsole) {
        job.printMessages();
      } else {
        job.greeting().forEach(line -> messages.add(Severity.INFO, line));
        job.printMessagesTo(line -> messages.add(line.severity(), line.message()));
      }
    }
  }
}
