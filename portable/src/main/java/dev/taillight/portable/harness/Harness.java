package dev.taillight.portable.harness;

import dev.taillight.model.log.LogLevels;
import dev.taillight.portable.job.PythonLevels;
import dev.taillight.portable.log.HarnessLog;
import dev.taillight.portable.progress.Bundle;
import dev.taillight.portable.progress.BundleShape;
import dev.taillight.portable.progress.TaskWork;
import dev.taillight.worker.Agents;
import dev.taillight.worker.meter.WorkMeter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.beam.model.fnexecution.v1.BeamFnApi;
import org.apache.beam.model.fnexecution.v1.BeamFnApi.InstructionRequest;
import org.apache.beam.model.fnexecution.v1.BeamFnApi.InstructionResponse;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.runners.fnexecution.control.FnApiControlClient;
import org.apache.beam.runners.fnexecution.control.InstructionRequestHandler;
import org.apache.beam.runners.fnexecution.environment.RemoteEnvironment;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.cache.Cache;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.cache.CacheBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A connected harness. Each instruction passes through here, which ties its bundle to a work item.
 */
final class Harness implements RemoteEnvironment, InstructionRequestHandler {
  /** The driver waits a few seconds for a worker's last report. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  /** A stateful stage has a new one for each key. */
  private static final int SHAPES_KEPT = 256;

  private final RemoteEnvironment environment;
  private final InstructionRequestHandler control;
  private final @Nullable HarnessProcess process;
  private final HarnessLog log;
  private final BooleanSupplier isLogging;
  private final Cache<String, BundleShape> shapes =
      CacheBuilder.newBuilder().maximumSize(SHAPES_KEPT).build();
  private final Map<String, Bundle> running = new ConcurrentHashMap<>();
  private final CompletableFuture<Void> death = new CompletableFuture<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicLong questions = new AtomicLong();

  private LogLevels levels;

  /** Takes whether it has a connection open to the Fn API's logging service. */
  Harness(
      RemoteEnvironment environment,
      @Nullable HarnessProcess process,
      HarnessLog log,
      BooleanSupplier isLogging) {
    this.environment = environment;
    this.control = environment.getInstructionRequestHandler();
    this.process = process;
    this.log = log;
    this.isLogging = isLogging;
    this.levels = log.firstLevels();
    if (control instanceof FnApiControlClient client) {
      client.onClose(gone -> death.complete(null));
    }
    if (process != null) {
      process.onLook(look ->
          Optional.ofNullable(running.get(look.instruction()))
              .ifPresent(bundle -> bundle.saw(look)));
    }
    if (process == null || !process.isLinked()) {
      log.explainLimits(isLogging.getAsBoolean());
    }
  }

  void onDeath(Runnable action) {
    CompletableFuture<?> unused = death.thenRun(action);
  }

  @Override
  public RunnerApi.Environment getEnvironment() {
    return environment.getEnvironment();
  }

  @Override
  public InstructionRequestHandler getInstructionRequestHandler() {
    return this;
  }

  @Override
  public void registerProcessBundleDescriptor(BeamFnApi.ProcessBundleDescriptor descriptor) {
    control.registerProcessBundleDescriptor(descriptor);
    shapes.put(descriptor.getId(), BundleShape.of(descriptor, log.steps()));
  }

  /** A bundle's own instruction comes on its task's thread. */
  @Override
  public CompletionStage<InstructionResponse> handle(InstructionRequest request) {
    BundleShape shape =
        shapes.getIfPresent(request.getProcessBundle().getProcessBundleDescriptorId());
    if (shape == null) {
      return control.handle(request);
    }
    String id = request.getInstructionId();
    WorkMeter meter = Agents.currentMeter();
    log.bundleBegan(id, shape.stepsByTransform(), meter);
    Bundle bundle = new Bundle(shape);
    if (meter != null) {
      TaskWork.of(meter).add(bundle, process == null ? null : process.vitals());
      running.put(id, bundle);
    }
    return withCauseOfDeath(control.handle(request))
        .whenComplete((response, failure) -> {
          running.remove(id);
          bundle.end(
              response == null ? List.of() : response.getProcessBundle().getMonitoringInfosList());
        });
  }

  /** Asks after the bundles that are due, and passes a change of levels on. */
  void tick() {
    if (process != null && !running.isEmpty()) {
      process.vitals().look();
    }
    running.forEach((id, bundle) -> {
      if (bundle.isDue()) {
        if (process != null && bundle.isStill()) {
          process.order(Map.of("look", true));
        }
        ask(id, bundle);
      }
    });
    LogLevels now = log.levels();
    if (process != null && !now.equals(levels)) {
      process.order(Map.of("levels", PythonLevels.changes(levels, now)));
      levels = now;
    }
  }

  @Override
  public void close() {
    if (!closed.compareAndSet(false, true)) {
      return;
    }
    try {
      // One that has hung up by itself is dying, and is to be told of.
      if (process != null && !death.isDone()) {
        process.expectEnd();
      }
      control.close();
      long deadline = System.nanoTime() + LAST_WORDS.toNanos();
      while ((process == null ? isLogging.getAsBoolean() : !process.ended().isDone())
          && System.nanoTime() - deadline < 0) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
      }
      environment.close();
    } catch (Exception e) {
      // It has gone already.
    } finally {
      if (process != null) {
        process.end(Duration.ZERO);
      }
    }
  }

  private void ask(String id, Bundle bundle) {
    InstructionRequest question =
        InstructionRequest.newBuilder()
            .setInstructionId("taillight-" + questions.incrementAndGet())
            .setProcessBundleProgress(
                BeamFnApi.ProcessBundleProgressRequest.newBuilder().setInstructionId(id))
            .build();
    bundle.asked();
    try {
      CompletionStage<?> unused =
          control
              .handle(question)
              .whenComplete((answer, failure) ->
                  bundle.answered(
                      answer == null
                          ? List.of()
                          : answer.getProcessBundleProgress().getMonitoringInfosList()));
    } catch (RuntimeException e) {
      // It has hung up, and the bundle fails for that.
    }
  }

  /** Beam says only that the connection broke. */
  private CompletionStage<InstructionResponse> withCauseOfDeath(
      CompletionStage<InstructionResponse> response) {
    HarnessProcess child = process;
    return child == null
        ? response
        : response.exceptionallyCompose(failure ->
            String.valueOf(failure.getMessage()).contains("Error received from SDK harness")
                ? CompletableFuture.failedStage(failure)
                : child
                    .ended()
                    .copy()
                    .completeOnTimeout("", LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS)
                    .thenCompose(cause ->
                        CompletableFuture.failedStage(
                            cause.isEmpty() ? failure : new IllegalStateException(cause))));
  }
}
