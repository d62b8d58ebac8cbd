package dev.taillight.portable.harness;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.reach.Reach;
import dev.taillight.beam.worker.WorkerBootstrap;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.Agents;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.beam.runners.fnexecution.control.ExecutableStageContext;
import org.apache.beam.runners.spark.translation.SparkExecutableStageContextFactory;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/** A reach into Beam: has each executor take a job's harnesses from {@link Harnesses}. */
public final class HarnessPlugin implements SparkPlugin {
  private static final String PLAN = "plan";
  private static final String FIRST_STAGE = "first stage";

  /** As bytes, since Spark's own messages cannot hold the classes of a job's jars. */
  private static volatile Map<String, byte[]> starting = Map.of();

  /**
   * Runs {@code start} so that the context which it makes has this plan. Spark takes only a class's
   * name.
   */
  public static synchronized <T> T during(
      Plan plan, @Nullable FirstStage first, Supplier<T> start) {
    starting =
        Map.of(PLAN, Wire.encode(plan), FIRST_STAGE, SerializableUtils.serializeToByteArray(first));
    try {
      return start.get();
    } finally {
      starting = Map.of();
    }
  }

  @Override
  public DriverPlugin driverPlugin() {
    Map<String, byte[]> answers = starting;
    return new DriverPlugin() {
      @Override
      public Object receive(Object question) {
        return requireNonNull(answers.get(question));
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new OnExecutor();
  }

  private static final class OnExecutor implements ExecutorPlugin {
    private @Nullable PluginContext context;
    private @Nullable Plan plan;
    private @Nullable Harnesses harnesses;

    @Override
    public synchronized void init(PluginContext context, Map<String, String> settings) {
      this.context = context;
    }

    @Override
    public synchronized void onTaskStart() {
      if (plan == null) {
        UnregisteredOptions.start();
        plan = askForPlan();
        harnesses = new Harnesses(plan);
        factories().put(plan.settings().job().id(), harnesses);
        // A task that only shuffles reads no options, which is what else starts a worker.
        WorkerBootstrap.startIfWorker(plan.settings(), plan::secrets);
        harnesses.startAhead(this::askForFirstStage);
      }
      WorkerBootstrap.guarded(Agents::currentMeter);
    }

    @Override
    public synchronized void shutdown() {
      if (plan != null && harnesses != null) {
        harnesses.close();
        factories().remove(plan.settings().job().id());
      }
    }

    private Plan askForPlan() {
      try {
        return Wire.decode(ask(PLAN), Plan.class);
      } catch (Exception e) {
        throw new IllegalStateException("The driver did not say how to start the SDK harness.", e);
      }
    }

    private @Nullable FirstStage askForFirstStage() throws Exception {
      return (FirstStage) SerializableUtils.deserializeFromByteArray(ask(FIRST_STAGE), FIRST_STAGE);
    }

    private byte[] ask(String question) throws Exception {
      return (byte[]) requireNonNull(context).ask(question);
    }

    @SuppressWarnings("unchecked")
    private static Map<String, ExecutableStageContext.Factory> factories() {
      return (Map<String, ExecutableStageContext.Factory>)
          requireNonNull(
              Reach.field(SparkExecutableStageContextFactory.class, "jobFactories").get(null));
    }
  }
}
