package dev.taillight.beam.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.taillight.beam.job.Warnings;
import dev.taillight.beam.options.OptionValues;
import dev.taillight.beam.options.TaillightOptions;
import dev.taillight.model.wire.Credentials;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.Agents;
import dev.taillight.worker.Host;
import dev.taillight.worker.JobSettings;
import dev.taillight.worker.WorkerAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.io.FileSystem;
import org.apache.beam.sdk.io.FileSystemRegistrar;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Starts Taillight on a worker. Neither Spark nor Flink calls Beam's {@code JvmInitializer}, and
 * their own plugins load too early for a context or cluster that already runs. But every worker
 * deserializes the job's options, and Beam then asks each registrar for its file systems.
 */
public final class WorkerBootstrap implements FileSystemRegistrar {
  private static final AtomicBoolean WARNED = new AtomicBoolean();
  private static volatile @Nullable List<HostProvider> providers;

  @Override
  public Iterable<FileSystem<?>> fromOptions(PipelineOptions options) {
    guarded(() -> {
      // Reading an option costs a new JVM a proxy class, which a watched work item is spared.
      String settings =
          Agents.currentMeter() != null
              ? null
              : options.as(TaillightOptions.class).getTaillightJob();
      if (settings != null) {
        Credentials credentials =
            requireNonNullElse(
                options.as(TaillightOptions.class).getTaillightCredentials(), Credentials.NONE);
        startIfWorker(
            decode(settings).with(credentials), () -> new OptionValues(options).secrets());
      }
    });
    return List.of();
  }

  /** Starts watching a job, if this JVM is one of its workers. */
  public static void startIfWorker(JobSettings settings, Supplier<List<String>> secrets) {
    guarded(() -> {
      for (HostProvider provider : providers()) {
        provider
            .here(settings)
            .ifPresent(host -> start(settings, secrets.get(), host, WorkerBootstrap::warn));
      }
    });
  }

  static List<HostProvider> providers() {
    List<HostProvider> found = providers;
    if (found == null) {
      found =
          ServiceLoader.load(HostProvider.class, WorkerBootstrap.class.getClassLoader()).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
      providers = found;
    }
    return found;
  }

  /** Starts watching a job in this JVM. */
  public static Optional<WorkerAgent> start(
      JobSettings settings, List<String> secrets, Host host, Consumer<String> warnings) {
    Optional<WorkerAgent> running = Agents.find(settings.job().id());
    if (running.isPresent()) {
      return running;
    }
    try {
      return Agents.start(settings, secrets, host, new MetricsMarks(), warnings);
    } catch (IllegalStateException | LinkageError e) {
      Optional<WorkerAgent> agent =
          Agents.start(settings, secrets, host, () -> () -> null, warnings);
      agent.ifPresent(
          started -> started.log().warnOnJob(Warnings.misfit("Some lines have no step", e)));
      return agent;
    }
  }

  public static String encode(JobSettings settings) {
    return new String(Wire.encode(settings), UTF_8);
  }

  public static JobSettings decode(String settings) {
    try {
      return Wire.decode(settings.getBytes(UTF_8), JobSettings.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a part of a worker's start. If it does not fit, the worker goes on unwatched. */
  public static void guarded(Runnable start) {
    try {
      start.run();
    } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
      warn(Warnings.misfit("This worker is not watched", e));
    }
  }

  private static void warn(String warning) {
    if (WARNED.compareAndSet(false, true)) {
      Warnings.print(warning);
    }
  }
}
