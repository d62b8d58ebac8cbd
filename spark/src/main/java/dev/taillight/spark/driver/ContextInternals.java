package dev.taillight.spark.driver;

import dev.taillight.worker.thread.OwnThreads;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.status.api.v1.ExecutorSummary;
import scala.collection.JavaConverters;

/** A reach into a Spark context: members that are private to Spark in Scala, and public to Java. */
final class ContextInternals {
  private static final long EVENTS_WAIT_MILLIS = 3000;

  private ContextInternals() {}

  /** The live executors. The driver is one only on a local master, where it has cores. */
  static List<ExecutorSummary> executorsOf(SparkContext context) {
    return JavaConverters.seqAsJavaList(context.statusStore().executorList(true)).stream()
        .filter(executor -> executor.totalCores() > 0)
        .toList();
  }

  /** Listeners hear of a task's end on another thread, some time after the job has returned. */
  static void awaitEvents(SparkContext context) {
    try {
      context.listenerBus().waitUntilEmpty(EVENTS_WAIT_MILLIS);
    } catch (TimeoutException e) {
      // What is still open is ended with the job.
    }
  }

  /**
   * Removing a listener waits for its queue's thread, which may be the one that is finishing the
   * job.
   */
  static void removeListener(SparkContext context, SparkListenerInterface listener) {
    OwnThreads.start("taillight-release", () -> context.removeSparkListener(listener));
  }
}
