package dev.taillight.flink.driver;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.client.deployment.executors.LocalExecutor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A reach into Flink: its local cluster, which would shut down before it could be asked how the
 * tasks ended.
 */
final class LocalCluster {
  private final Configuration settings;
  private final CompletableFuture<Void> finished;
  private volatile @Nullable MiniCluster started;

  LocalCluster(Configuration settings, CompletableFuture<Void> finished) {
    this.settings = new Configuration(settings);
    this.finished = finished;
    if (!settings.contains(WebOptions.REFRESH_INTERVAL)) {
      this.settings.set(WebOptions.REFRESH_INTERVAL, JobManagerApi.FRESHNESS);
    }
  }

  PipelineExecutor executor() {
    return LocalExecutor.createWithFactory(settings, Lingering::new);
  }

  JobManagerApi api() {
    URI address = requireNonNull(started).getRestAddress().join();
    return JobManagerApi.at(
        new Configuration(settings)
            .set(RestOptions.ADDRESS, address.getHost())
            .set(RestOptions.PORT, address.getPort()));
  }

  private final class Lingering extends MiniCluster {
    Lingering(MiniClusterConfiguration configuration) {
      super(configuration);
    }

    @Override
    public void start() throws Exception {
      super.start();
      started = this;
    }

    @Override
    public CompletableFuture<Void> closeAsync() {
      return started == null
          ? super.closeAsync()
          : finished.thenCompose(done -> super.closeAsync());
    }
  }
}
