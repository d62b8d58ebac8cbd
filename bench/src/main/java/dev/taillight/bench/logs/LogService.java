package dev.taillight.bench.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.bench.Flags;
import dev.taillight.bench.ServerProcess;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Ingest, disk and searches on the same entries, beside OpenSearch and ClickHouse. */
public final class LogService {
  private static final int JOBS_AT_ONCE = 10;
  private static final int STARTS = 3;

  private LogService() {}

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Flags flags =
        new Flags(
            arguments,
            "logs [--millions N] [--seed N] [--work DIR] [--opensearch DIR] [--chdb DIR]");
    int jobs = flags.number("--millions", 10);
    Path work =
        Files.createDirectories(
            flags.text("--work").map(Path::of).orElse(server.folder()).toAbsolutePath());
    Generator generator =
        new Generator(
            Corpus.in(work),
            flags.number("--seed", 1),
            Instant.now().minus(Duration.ofDays(9)).truncatedTo(ChronoUnit.MINUTES));
    Searches searches = new Searches(generator, Math.min(jobs, JOBS_AT_ONCE));

    server.start();
    Taillight taillight = new Taillight(server);
    double seconds = 0;
    for (int first = 0; first < jobs; first += JOBS_AT_ONCE) {
      seconds += taillight.load(generator, first, Math.min(JOBS_AT_ONCE, jobs - first), work);
    }
    long entries = (long) jobs * Generator.ENTRIES_PER_JOB;
    taillight.requireEntries(entries);
    taillight.awaitLogBelow(Taillight.ONE_LOG_FILE);
    report(
        "Taillight",
        entries,
        seconds,
        taillight.bytesOf("segments") + taillight.bytesOf("wal"),
        searches,
        taillight,
        Set.of());
    System.out.printf(Locale.ROOT, "  its memory peaked at %d MiB%n", server.peakMebibytes());
    reportStart(server);
    if (jobs > JOBS_AT_ONCE) {
      compareWithUsualSize(taillight, generator, searches, work);
    }

    Optional<Path> openSearch = flags.text("--opensearch").map(Path::of);
    Optional<Path> chdb = flags.text("--chdb").map(Path::of);
    if (openSearch.isEmpty() && chdb.isEmpty()) {
      return;
    }
    try (GoogleWrites writes = new GoogleWrites(work)) {
      taillight.read(writes::add);
      writes.report();
    }
    Path rows = server.folder().resolve("rows.tsv");
    try (Bodies bulks = new Bodies(work)) {
      try (BufferedWriter out = Files.newBufferedWriter(rows)) {
        taillight.read(some -> {
          for (JsonNode entry : some) {
            out.write(ClickHouse.rowOf(entry));
          }
          if (openSearch.isPresent()) {
            bulks.add(OpenSearch.bulkOf(some));
          }
          return true;
        });
      }
      server.kill();
      if (chdb.isPresent()) {
        try (ClickHouse peer = new ClickHouse(chdb.get(), server.folder().resolve("clickhouse"))) {
          report("ClickHouse", entries, peer.load(rows), peer.settle(), searches, peer, Set.of());
        }
      }
      if (openSearch.isPresent()) {
        try (OpenSearch peer =
            new OpenSearch(openSearch.get(), Files.createTempDirectory(work, "opensearch-"))) {
          report(
              "OpenSearch",
              entries,
              peer.load(bulks),
              peer.settle(),
              searches,
              peer,
              Set.of(Ask.Kind.REGEX));
        }
      }
    }
    // By now the last log file is old enough to be sealed, or soon will be.
    server.start();
    taillight.awaitLogBelow(1);
    System.out.printf(
        Locale.ROOT,
        "Taillight, with all sealed: %.1f bytes each%n",
        (double) taillight.bytesOf("segments") / (double) entries);
  }

  private static void reportStart(ServerProcess server) throws IOException, InterruptedException {
    double[] seconds = new double[STARTS];
    for (int count = 0; count < STARTS; count++) {
      server.kill();
      long start = System.nanoTime();
      server.start();
      seconds[count] = (double) (System.nanoTime() - start) / 1e9;
    }
    System.out.printf(
        Locale.ROOT, "  after kill -9 it answers in %.1f s%n", new Median().evaluate(seconds));
  }

  /** Times a job's own searches on this server and on one that has only the first jobs. */
  private static void compareWithUsualSize(
      Taillight large, Generator generator, Searches searches, Path work)
      throws IOException, InterruptedException {
    try (ServerProcess server = new ServerProcess()) {
      server.start();
      Taillight usual = new Taillight(server);
      usual.load(generator, 0, JOBS_AT_ONCE, work);
      usual.awaitLogBelow(Taillight.ONE_LOG_FILE);
      System.out.println("Taillight with " + JOBS_AT_ONCE + " million:");
      reportStart(server);
      for (Ask.Kind kind : List.of(Ask.Kind.NEWEST, Ask.Kind.STEP_ERRORS, Ask.Kind.HISTOGRAM)) {
        double[] millis = searches.timeInTurns(List.of(usual, large), kind, 10);
        System.out.printf(
            Locale.ROOT,
            "  %s: %.2f ms, and %.2f ms on the larger server: %.2f times as long%n",
            kind,
            millis[0],
            millis[1],
            millis[1] / millis[0]);
      }
    }
  }

  private static void report(
      String name,
      long entries,
      double seconds,
      long bytes,
      Searches searches,
      Ask.Answerer contender,
      Set<Ask.Kind> lacking)
      throws IOException {
    System.out.printf(
        Locale.ROOT,
        "%s: %,.0f entries a second, %.1f bytes each%n",
        name,
        (double) entries / seconds,
        (double) bytes / (double) entries);
    for (Ask.Kind kind : Ask.Kind.values()) {
      if (!lacking.contains(kind)) {
        System.out.printf(Locale.ROOT, "  %s: %.1f ms%n", kind, searches.time(contender, kind));
      }
    }
  }
}
