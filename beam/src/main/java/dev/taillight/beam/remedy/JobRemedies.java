package dev.taillight.beam.remedy;

import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.wire.Orders;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the server's orders reach one job. There are none until a runner offers an engine. */
public final class JobRemedies implements AutoCloseable {
  private final String jobId;
  private volatile @Nullable RemedyQueue queue;

  public JobRemedies(String jobId) {
    this.jobId = jobId;
  }

  public void offer(RemedyPolicy policy, RemedyEngine engine, Consumer<JobUpdate> toServer) {
    queue = new RemedyQueue(engine, toServer::accept);
    toServer.accept(policy);
  }

  public void take(Orders orders) {
    RemedyQueue offered = queue;
    // A driver also delivers the reports that earlier ones left on disk.
    if (offered != null && orders.jobId().equals(jobId)) {
      offered.take(orders.remedies(), System.currentTimeMillis());
    }
  }

  @Override
  public void close() {
    Optional.ofNullable(queue).ifPresent(RemedyQueue::close);
  }
}
