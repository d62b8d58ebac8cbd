package dev.taillight.beam.job;

import dev.taillight.beam.graph.PipelineGraph;
import dev.taillight.beam.join.SchemaJoins;
import dev.taillight.beam.options.JobOptions;
import dev.taillight.beam.options.OptionValues;
import dev.taillight.model.job.Sdk;
import dev.taillight.model.wire.Credentials;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Makes a {@link WatchedJob} of a pipeline and its options. */
public final class Submitter {
  private Submitter() {}

  /**
   * Registers a job and prints its link. A bad option of Taillight's throws. Any other trouble
   * gives a warning and no job, and the caller then runs the pipeline unwatched.
   */
  public static Optional<WatchedJob> submit(
      Pipeline pipeline, PipelineOptions options, Supplier<Engine> engine) {
    Optional<OptionValues> values = orUnwatched(() -> new OptionValues(options));
    return values.flatMap(read -> {
      JobOptions jobOptions = JobOptions.of(options, read);
      SchemaJoins.Outcome joins = fanOut(pipeline, jobOptions);
      return orUnwatched(() -> {
        WatchedJob job =
            begin(
                JobIds.next(),
                Optional.empty(),
                new PipelineGraph(pipeline),
                options,
                read,
                jobOptions,
                engine.get());
        joins.changed().forEach(job::inform);
        joins.plain().forEach(job::warn);
        return job;
      });
    });
  }

  /** Registers a job of another SDK, whose options have been checked, and prints its link. */
  public static WatchedJob submit(
      String id, Sdk sdk, PipelineGraph graph, PipelineOptions options, Engine engine) {
    OptionValues values = new OptionValues(options);
    return begin(
        id, Optional.of(sdk), graph, options, values, JobOptions.of(options, values), engine);
  }

  private static WatchedJob begin(
      String id,
      Optional<Sdk> sdk,
      PipelineGraph graph,
      PipelineOptions options,
      OptionValues values,
      JobOptions jobOptions,
      Engine engine) {
    WatchedJob job =
        new WatchedJob(id, graph, options, values, jobOptions, ownCredentials(), engine);
    job.begin(engine, sdk, values.shown());
    return job;
  }

  private static SchemaJoins.Outcome fanOut(Pipeline pipeline, JobOptions options) {
    try {
      return SchemaJoins.fanOut(pipeline, options.joinFanout());
    } catch (RuntimeException | LinkageError e) {
      return new SchemaJoins.Outcome(
          List.of(), List.of(Warnings.misfit("Joins are not fanned out", e)));
    }
  }

  private static <T> Optional<T> orUnwatched(Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (RuntimeException | LinkageError e) {
      Warnings.print(Warnings.misfit("This job is not watched", e));
      return Optional.empty();
    }
  }

  private static Credentials ownCredentials() {
    try {
      return Credentials.of(System.getenv());
    } catch (IllegalArgumentException e) {
      Warnings.print(e.getMessage() + " The job runs on without it.");
      return Credentials.NONE;
    }
  }
}
