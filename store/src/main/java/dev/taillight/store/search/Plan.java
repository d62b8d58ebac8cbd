package dev.taillight.store.search;

import dev.taillight.store.block.Block;
import dev.taillight.store.block.Summary;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/** A filter as it is run on blocks. It gives what {@link Filter#matches} gives for each row. */
interface Plan {
  enum Verdict {
    NONE,
    SOME,
    ALL;

    static Verdict of(boolean any, boolean all) {
      return all ? ALL : any ? SOME : NONE;
    }
  }

  /** Which rows match, as far as a summary tells. */
  Verdict judge(Summary summary);

  /** Clears the rows that do not match, in a block that its summary leaves open. */
  void sift(Block block, BitSet rows);

  /** Cheaper parts run first. */
  int cost();

  /** Clears the rows that do not match. */
  default BitSet narrow(Block block, BitSet rows) {
    Verdict verdict = rows.isEmpty() ? Verdict.ALL : judge(block.summary());
    if (verdict == Verdict.NONE) {
      rows.clear();
    } else if (verdict == Verdict.SOME) {
      sift(block, rows);
    }
    return rows;
  }

  static void keepIf(BitSet rows, IntPredicate passes) {
    long[] words = rows.toLongArray();
    for (int word = 0; word < words.length; word++) {
      for (long left = words[word]; left != 0; left &= left - 1) {
        if (!passes.test(word * Long.SIZE + Long.numberOfTrailingZeros(left))) {
          words[word] ^= Long.lowestOneBit(left);
        }
      }
    }
    rows.and(BitSet.valueOf(words));
  }

  static Plan allOf(List<Plan> parts) {
    return new AllOf(parts.stream().sorted(Comparator.comparingInt(Plan::cost)).toList());
  }

  static Plan anyOf(List<Plan> parts) {
    return parts.size() == 1
        ? parts.getFirst()
        : new Not(allOf(parts.stream().<Plan>map(Not::new).toList()));
  }

  record AllOf(List<Plan> parts) implements Plan {
    @Override
    public Verdict judge(Summary summary) {
      Verdict whole = Verdict.ALL;
      for (Plan part : parts) {
        Verdict verdict = part.judge(summary);
        if (verdict == Verdict.NONE) {
          return verdict;
        }
        whole = verdict == Verdict.SOME ? verdict : whole;
      }
      return whole;
    }

    @Override
    public void sift(Block block, BitSet rows) {
      parts.forEach(part -> part.narrow(block, rows));
    }

    @Override
    public int cost() {
      return parts.isEmpty() ? 0 : parts.getLast().cost();
    }
  }

  record Not(Plan negated) implements Plan {
    @Override
    public Verdict judge(Summary summary) {
      Verdict verdict = negated.judge(summary);
      return Verdict.of(verdict != Verdict.ALL, verdict == Verdict.NONE);
    }

    @Override
    public void sift(Block block, BitSet rows) {
      BitSet matching = (BitSet) rows.clone();
      negated.sift(block, matching);
      rows.andNot(matching);
    }

    @Override
    public int cost() {
      return negated.cost();
    }
  }
}
