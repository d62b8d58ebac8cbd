package dev.taillight.store.search;

import dev.taillight.store.block.Block;
import dev.taillight.store.block.Part;
import dev.taillight.store.block.Summary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Goes through the blocks that may match, nearest first, and opens a segment only when its turn
 * comes. It takes ever more blocks at a time, and those on several threads.
 */
final class Walk {
  private static final int WIDEST = 64;

  private final Plan plan;
  private final ToLongFunction<Summary> distance;
  private final Deadline deadline;
  private final PriorityQueue<Part> ahead;
  private int width = 1;

  /** A block, and its rows that match. */
  record Found(Block block, BitSet rows) {}

  /** Takes the least distance that any row of a part has. */
  Walk(List<Part> parts, Plan plan, ToLongFunction<Summary> distance, Deadline deadline) {
    this.plan = plan;
    this.distance = distance;
    this.deadline = deadline;
    ahead =
        new PriorityQueue<>(Comparator.comparingLong(part -> distance.applyAsLong(part.summary())));
    parts.forEach(this::consider);
  }

  /** Gives each block's matching rows to an action, which must be safe on several threads. */
  static void all(List<Part> parts, Plan plan, Deadline deadline, Consumer<Found> action) {
    Walk walk = new Walk(parts, plan, _ -> 0, deadline);
    walk.width = Integer.MAX_VALUE;
    walk.take(0).parallelStream()
        .map(walk::find)
        .filter(found -> !found.rows().isEmpty())
        .forEach(action);
  }

  boolean reaches(long farthest) {
    return !ahead.isEmpty() && frontier() <= farthest;
  }

  /** Every row that is nearer than this has been given. */
  long frontier() {
    return distance.applyAsLong(ahead.element().summary());
  }

  List<Found> next(long farthest) {
    List<Block> blocks = take(farthest);
    width = Math.min(WIDEST, 2 * width);
    return (blocks.size() > 2 ? blocks.parallelStream() : blocks.stream())
        .map(this::find)
        .filter(found -> !found.rows().isEmpty())
        .toList();
  }

  private List<Block> take(long farthest) {
    List<Block> blocks = new ArrayList<>();
    while (blocks.size() < width && reaches(farthest)) {
      Part part = ahead.remove();
      if (part instanceof Block block) {
        blocks.add(block);
      } else {
        part.blocks().forEach(this::consider);
      }
    }
    return blocks;
  }

  private Found find(Block block) {
    deadline.check();
    return new Found(block, plan.narrow(block, block.allRows()));
  }

  private void consider(Part part) {
    deadline.check();
    if (plan.judge(part.summary()) != Plan.Verdict.NONE) {
      ahead.add(part);
    }
  }
}
