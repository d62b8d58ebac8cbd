package dev.taillight.spark.remedy;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.ShuffleStatus;
import org.apache.spark.SparkContext;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.storage.BlockManagerMessages;
import org.apache.spark.storage.RDDBlockId;
import scala.collection.JavaConverters;
import scala.reflect.ClassTag$;

/** A reach into Spark's storage: the shuffle output and the cached blocks that executors hold. */
final class Holdings {
  private final BlockManagerMaster blocks;
  private final MapOutputTrackerMaster tracker;

  Holdings(SparkContext context) {
    this.blocks = context.env().blockManager().master();
    this.tracker = (MapOutputTrackerMaster) context.env().mapOutputTracker();
  }

  MapOutputTrackerMaster tracker() {
    return tracker;
  }

  List<RDDBlockId> cachedOn(String executor) {
    return Stream.of(blocks.getStorageStatus())
        .filter(status -> status.blockManagerId().executorId().equals(executor))
        .flatMap(status -> JavaConverters.asJavaCollection(status.rddBlocks().keys()).stream())
        .map(RDDBlockId.class::cast)
        .toList();
  }

  /** Drops every copy. */
  void drop(RDDBlockId block) {
    blocks.removeBlock(block);
  }

  /** Counts the tasks whose shuffle output is there, in every shuffle that could still be read. */
  long shuffleOutputsOn(String executor) {
    long count = 0;
    for (ShuffleStatus shuffle :
        JavaConverters.asJavaCollection(tracker.shuffleStatuses().values())) {
      count +=
          shuffle.<Long>withMapStatuses(outputs ->
              Stream.of(outputs)
                  .filter(
                      output -> output != null && output.location().executorId().equals(executor))
                  .count());
    }
    return count;
  }

  /**
   * Has an executor copy its shuffle output to the others, as Spark's decommissioning does, but not
   * exit. It can cache nothing from then on, so it must never get a task again.
   */
  void startMoving(String executor) {
    // The first call only keeps others from sending it blocks.
    blocks.decommissionBlockManagers(JavaConverters.asScalaBuffer(List.of(executor)).toSeq());
    Object unused =
        blocks
            .getExecutorEndpointRef(executor)
            .get()
            .ask(BlockManagerMessages.DecommissionBlockManager$.MODULE$, ClassTag$.MODULE$.Any());
  }
}
