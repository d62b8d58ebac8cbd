package dev.taillight.cluster.flink;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.ClusterEntrypointException;
import org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.SessionRestEndpointFactory;
import org.apache.flink.runtime.webmonitor.WebMonitorEndpoint;
import org.jspecify.annotations.Nullable;

/**
 * A reach into Flink: its standalone job manager, which does not otherwise tell the free ports it
 * took.
 */
final class JobManager extends StandaloneSessionClusterEntrypoint {
  private final IntConsumer rpcPort;
  private @Nullable WebMonitorEndpoint<DispatcherGateway> rest;

  private JobManager(Configuration settings, IntConsumer rpcPort) {
    super(settings);
    this.rpcPort = rpcPort;
  }

  /** Tells the RPC port as soon as it is bound, and returns the REST port. */
  static int start(Configuration settings, IntConsumer rpcPort) throws IOException {
    JobManager manager = new JobManager(settings, rpcPort);
    try {
      manager.startCluster();
    } catch (ClusterEntrypointException e) {
      throw new IOException(e);
    }
    return requireNonNull(requireNonNull(manager.rest).getServerAddress()).getPort();
  }

  @Override
  protected DefaultDispatcherResourceManagerComponentFactory
      createDispatcherResourceManagerComponentFactory(Configuration bound) {
    rpcPort.accept(bound.get(JobManagerOptions.PORT));
    RestEndpointFactory<DispatcherGateway> noting =
        (settings, dispatchers, resourceManagers, blobs, executor, metrics, election, errors) -> {
          rest =
              SessionRestEndpointFactory.INSTANCE.createRestEndpoint(
                  settings,
                  dispatchers,
                  resourceManagers,
                  blobs,
                  executor,
                  metrics,
                  election,
                  errors);
          return rest;
        };
    return new DefaultDispatcherResourceManagerComponentFactory(
        DefaultDispatcherRunnerFactory.createSessionRunner(SessionDispatcherFactory.INSTANCE),
        StandaloneResourceManagerFactory.getInstance(),
        noting);
  }

  /**
   * Only the JVM's exit calls this. An orderly stop takes time, and all its files are deleted
   * anyway.
   */
  @Override
  public CompletableFuture<Void> closeAsync() {
    return CompletableFuture.completedFuture(null);
  }
}
