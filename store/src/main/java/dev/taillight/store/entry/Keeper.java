package dev.taillight.store.entry;

import dev.taillight.query.Query;
import dev.taillight.store.DurableFiles;
import dev.taillight.store.block.Pick;
import dev.taillight.store.search.Deadline;
import dev.taillight.store.search.Question;
import dev.taillight.store.search.Reach;
import dev.taillight.store.search.Search;
import dev.taillight.store.segment.PartCache;
import dev.taillight.store.segment.Segment;
import dev.taillight.store.segment.SegmentWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The thread that makes and ends segments. It seals each full log file, drops the entries that are
 * out of reach, and joins small segments. Renaming a new segment into place is the one step that
 * counts: before it a restart finds the old files, and after it a restart deletes them.
 */
final class Keeper implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Keeper.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(2);
  private static final Duration TIDY_PAUSE = Duration.ofMinutes(1);

  /** This many neighbours are joined if they fit in one segment each by its share. */
  private static final int JOINED = 8;

  private final EntryFiles files;
  private final Catalog catalog;
  private final PartCache cache;
  private final Tuning tuning;
  private final Map<Path, Long> spoiledSince = new HashMap<>();
  private final AtomicLong tidyAt = new AtomicLong(System.nanoTime());
  private final CompletableFuture<?> stopped;

  /** Held while files come and go. It is fair, since the keeper takes it again at once. */
  private final Lock changing = new ReentrantLock(true);

  private final AtomicInteger copies = new AtomicInteger();
  private volatile Supplier<Reach> kept = () -> Reach.EVERYTHING;
  private boolean sealingFails;

  Keeper(EntryFiles files, Catalog catalog, PartCache cache, Tuning tuning) {
    this.files = files;
    this.catalog = catalog;
    this.cache = cache;
    this.tuning = tuning;
    stopped = Background.start("taillight-keep", this::run);
  }

  void keepOnly(Supplier<Reach> reach) {
    kept = reach;
    tidyAt.set(System.nanoTime());
  }

  /**
   * Segments stay as they are until it ends. A log file may be sealed meanwhile, so those are
   * opened first.
   */
  void copyTo(EntryStore.Copier copier) throws IOException {
    Map<Path, InputStream> logs = new LinkedHashMap<>();
    copies.incrementAndGet();
    try {
      List<SegmentName> segments;
      changing.lock();
      try {
        segments = files.segmentNames();
        for (long number : files.walNumbers()) {
          logs.put(files.wal(number), Files.newInputStream(files.wal(number)));
        }
      } finally {
        changing.unlock();
      }
      for (Map.Entry<Path, InputStream> log : logs.entrySet()) {
        copier.take(log.getKey(), log.getValue());
      }
      for (SegmentName name : segments) {
        try (InputStream content = Files.newInputStream(files.segment(name))) {
          copier.take(files.segment(name), content);
        }
      }
    } finally {
      copies.decrementAndGet();
      for (InputStream log : logs.values()) {
        log.close();
      }
    }
  }

  /** Finishes the segment in hand. Any other full file waits for the next start. */
  @Override
  public void close() {
    catalog.close();
    stopped.join();
  }

  private void run() throws InterruptedException {
    while (catalog.isOpen()) {
      Optional<Unsealed> full = catalog.awaitFull(Duration.ofMillis(200));
      changing.lock();
      try {
        if (full.isPresent()) {
          trySealing(full.get());
        }
        tidyIfDue();
      } finally {
        changing.unlock();
      }
    }
  }

  private void tidyIfDue() {
    long now = System.nanoTime();
    if (now - tidyAt.get() >= 0 && catalog.isOpen() && copies.get() == 0) {
      tidyAt.set(now + TIDY_PAUSE.toNanos());
      try {
        if (catalog.read(contents -> tidy(contents.segments()))) {
          tidyAt.set(now);
        }
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        LOG.warn("Cannot rewrite a segment ({}). Its entries are safe.", e.toString());
      }
    }
  }

  private void trySealing(Unsealed full) throws InterruptedException {
    try {
      List<Pick> rows =
          full.blocks().stream().map(block -> Pick.of(block, block.allRows())).toList();
      Optional<Segment> segment =
          write(rows, full.sequences(), new SegmentName(full.number(), full.number(), 0));
      Files.deleteIfExists(files.wal(full.number()));
      catalog.sealed(full, segment);
      sealingFails = false;
      // A LinkageError is zstd's library not loading.
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      if (!sealingFails) {
        LOG.warn(
            "Cannot seal {} ({}). Its entries are safe, and sealing is retried.",
            files.wal(full.number()),
            e.toString());
      }
      sealingFails = true;
      catalog.sealingFailed(e, RETRY_PAUSE);
    }
  }

  /**
   * Says whether it wrote a segment. It writes at most one, so that sealing is not kept waiting.
   */
  private boolean tidy(List<Segment> segments) throws IOException {
    Question wanted = new Question("", kept.get(), Query.ALL);
    List<Segment> spoiled = new ArrayList<>();
    for (Segment segment : segments) {
      Search search = new Search(List.of(segment), wanted, Deadline.none());
      int rows = segment.summary().rows();
      int left =
          search.surelyMatchesAll()
              ? rows
              : search.picks().stream().mapToInt(pick -> pick.rows().length).sum();
      if (left == 0) {
        // This needs no room, so it comes first.
        replace(List.of(segment), Optional.empty());
      } else if (left < rows) {
        long since = spoiledSince.computeIfAbsent(segment.file(), _ -> System.nanoTime());
        if (2 * left <= rows || System.nanoTime() - since >= tuning.grace().toNanos()) {
          spoiled.add(segment);
        }
      }
    }
    List<Segment> chosen =
        spoiled.isEmpty() ? smallNeighbours(catalog.contents().segments()) : spoiled.subList(0, 1);
    if (chosen.isEmpty()) {
      return false;
    }
    Map<String, Long> sequences = new HashMap<>();
    chosen.forEach(segment ->
        segment
            .sequences()
            .forEach((sender, sequence) -> sequences.merge(sender, sequence, Math::max)));
    // In memory, since the cache need not hold all columns for as long as they are needed.
    List<Pick> rows =
        new Search(List.copyOf(chosen), wanted, Deadline.none())
            .picks().stream()
                .map(pick -> Pick.gather(List.of(pick)))
                .map(block -> Pick.of(block, block.allRows()))
                .toList();
    replace(chosen, write(rows, sequences, SegmentName.replacing(chosen)));
    return true;
  }

  private List<Segment> smallNeighbours(List<Segment> segments) {
    int run = 0;
    for (int index = 0; index < segments.size(); index++) {
      run = segments.get(index).weight() < tuning.segmentWeight() / JOINED ? run + 1 : 0;
      if (run == JOINED) {
        return segments.subList(index + 1 - JOINED, index + 1);
      }
    }
    return List.of();
  }

  private Optional<Segment> write(List<Pick> rows, Map<String, Long> sequences, SegmentName name)
      throws IOException {
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Path draft = files.scratch().resolve("segment.parquet");
    try {
      SegmentWriter.write(rows, sequences, draft);
      DurableFiles.move(draft, files.segment(name));
    } finally {
      Files.deleteIfExists(draft);
    }
    return Optional.of(new Segment(files.segment(name), cache));
  }

  private void replace(List<Segment> old, Optional<Segment> segment) throws IOException {
    catalog.replace(old, segment);
    for (Segment each : old) {
      spoiledSince.remove(each.file());
      Files.deleteIfExists(each.file());
    }
  }
}
