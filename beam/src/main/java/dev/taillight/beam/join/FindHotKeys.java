package dev.taillight.beam.join;

import java.util.HashMap;
import java.util.HashSet;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.Combine;

/** Adds up the samples, and says which keys are spread and how far. */
final class FindHotKeys extends Combine.CombineFn<Tally, Tally, Spread> {
  /** A key with this part of the rows or bytes is hot. */
  static final double HOT_SHARE = 0.005;

  private static final long serialVersionUID = 1;

  /** Shards may land on workers by chance, so only many small ones come out even. */
  private static final double SHARD_SHARE = 0.001;

  /** Each window has its own copies of the other side, and only some of the rows. */
  private static final double WINDOWED_SHARD_SHARE = 1.0 / 64;

  /** A runner may hold a group in memory, several times over. */
  private static final double SHARD_BYTES = 1 << 20;

  private static final double SHARD_ROWS = 8000;

  /** Each shard costs a copy of the other side, which this many rows must pay for. */
  private static final int FEWEST_ROWS = 4;

  private final double shardShare;

  FindHotKeys(boolean windowed) {
    this.shardShare = windowed ? WINDOWED_SHARD_SHARE : SHARD_SHARE;
  }

  @Override
  public Tally createAccumulator() {
    return new Tally();
  }

  @Override
  public Tally addInput(Tally sum, Tally sample) {
    return sum.addAll(sample);
  }

  @Override
  public Tally mergeAccumulators(Iterable<Tally> sums) {
    Tally sum = new Tally();
    sums.forEach(sum::addAll);
    return sum;
  }

  @Override
  public Spread extractOutput(Tally sum) {
    HashMap<Long, Spread.HotKey> keys = new HashMap<>();
    HashSet<Long> repeatedRows = new HashSet<>();
    sum.weights()
        .forEach((item, weight) -> {
          double share = weight.shareOf(sum.total());
          int shards = shardsFor(weight, share);
          if (item.isRow() && share >= SHARD_SHARE && shards > 1) {
            repeatedRows.add(item.hash());
          } else if (!item.isRow() && share >= HOT_SHARE && shards > 1) {
            keys.merge(item.hash(), new Spread.HotKey(item.side(), shards), Spread.HotKey::wider);
          }
        });
    return new Spread(keys, repeatedRows);
  }

  @Override
  public Coder<Tally> getAccumulatorCoder(CoderRegistry registry, Coder<Tally> samples) {
    return samples;
  }

  @Override
  public Coder<Spread> getDefaultOutputCoder(CoderRegistry registry, Coder<Tally> samples) {
    return SerializableCoder.of(Spread.class);
  }

  private int shardsFor(Tally.Weight weight, double share) {
    double rows = (double) weight.rows();
    double forBalance = Math.min(share / shardShare, rows / FEWEST_ROWS);
    double forMemory = Math.max((double) weight.bytes() / SHARD_BYTES, rows / SHARD_ROWS);
    return (int) Math.min(Math.min(rows, Shard.MOST), Math.max(forBalance, Math.ceil(forMemory)));
  }
}
