package dev.taillight.flink.task;

import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.taillight.beam.worker.WorkerBootstrap;
import dev.taillight.worker.Agents;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Holds each task, while it reads its pipeline options, until the worker has started. Beam calls
 * {@link WorkerBootstrap} on only one of the tasks that start together, and lets the others run on
 * into their {@code @Setup}. But each reads its options with the Jackson modules on the class path.
 */
public final class TaskStart extends SimpleModule {
  private static final long serialVersionUID = 1;

  public TaskStart() {
    super(TaskStart.class.getName());
  }

  @Override
  public void setupModule(SetupContext context) {
    context.appendAnnotationIntrospector(new OnOptions());
  }

  private static final class OnOptions extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Object findDeserializationConverter(Annotated type) {
      return type.getRawType() == PipelineOptions.class ? new Starter() : null;
    }
  }

  private static final class Starter extends StdConverter<PipelineOptions, PipelineOptions> {
    @Override
    public PipelineOptions convert(PipelineOptions options) {
      WorkerBootstrap.guarded(() -> RunningTask.current().ifPresent(task -> enter(task, options)));
      return options;
    }

    private static synchronized void enter(RunningTask task, PipelineOptions options) {
      if (!FlinkHost.watches(task)) {
        new WorkerBootstrap().fromOptions(options);
      }
      // Now rather than at the first log call, so that the threads which the task starts are the
      // job's.
      Agents.currentMeter();
    }
  }
}
