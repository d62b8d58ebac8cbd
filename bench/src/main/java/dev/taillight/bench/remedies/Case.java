package dev.taillight.bench.remedies;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One slow worker in a job of three stages.
 *
 * @param host whether each executor on its host is slow, a new one too
 * @param slowness 1 for a healthy run
 * @param midJob whether it begins in the second stage, rather than the first
 * @param manyWaves 12 work items of 5 s in a stage, rather than 4 of 10 s
 * @param spare whether there are five workers, rather than four
 */
record Case(boolean host, int slowness, boolean midJob, boolean manyWaves, boolean spare) {
  /** An orthogonal array: any two factors meet in each of their four combinations twice. */
  static List<Case> pairwise() {
    return IntStream.range(0, 8)
        .mapToObj(row -> {
          boolean a = (row & 4) != 0;
          boolean b = (row & 2) != 0;
          boolean c = (row & 1) != 0;
          return new Case(a, b ? 3 : 10, a ^ b ^ c, b ^ c, c);
        })
        .toList();
  }

  static Case parse(String name) {
    return new Case(
        name.contains("host"),
        Integer.parseInt(name.replaceAll("\\D", "")),
        name.contains("mid"),
        name.contains("waves"),
        name.contains("spare"));
  }

  Case healthy() {
    return new Case(false, 1, false, manyWaves, spare);
  }

  int workers() {
    return spare ? 5 : 4;
  }

  int parts() {
    return manyWaves ? 12 : 4;
  }

  /** Each takes 10 ms in each stage. */
  int records() {
    return parts() * (manyWaves ? 500 : 1000);
  }

  String name() {
    return (slowness == 1 ? "healthy" : host ? "host" : "process")
        + "-x"
        + slowness
        + (midJob ? "-mid" : "")
        + (manyWaves ? "-waves" : "")
        + (spare ? "-spare" : "");
  }
}
