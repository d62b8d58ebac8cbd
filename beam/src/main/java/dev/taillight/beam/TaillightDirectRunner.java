package dev.taillight.beam;

import dev.taillight.beam.direct.DirectRun;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.runners.PipelineRunnerRegistrar;

/** Runs a pipeline on Beam's Direct runner, watched by Taillight. */
public final class TaillightDirectRunner extends PipelineRunner<PipelineResult> {
  private final PipelineOptions options;

  /** Lets {@code --runner=TaillightDirectRunner} find this runner. */
  public static final class Registrar implements PipelineRunnerRegistrar {
    @Override
    public Iterable<Class<? extends PipelineRunner<?>>> getPipelineRunners() {
      return List.of(TaillightDirectRunner.class);
    }
  }

  private TaillightDirectRunner(PipelineOptions options) {
    this.options = options;
  }

  public static TaillightDirectRunner fromOptions(PipelineOptions options) {
    if (TaillightDirectRunner.class.getResource(
            "/org/apache/beam/runners/direct/DirectRunner.class")
        == null) {
      throw new IllegalArgumentException(
          "TaillightDirectRunner needs Beam's Direct runner. Add the dependency"
              + " org.apache.beam:beam-runners-direct-java.");
    }
    return new TaillightDirectRunner(options);
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    return DirectRun.run(pipeline, options);
  }
}
