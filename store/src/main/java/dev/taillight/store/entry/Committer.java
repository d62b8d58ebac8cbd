package dev.taillight.store.entry;

import static java.util.Objects.requireNonNull;

import dev.taillight.store.block.Micros;
import dev.taillight.store.segment.Segment;
import dev.taillight.store.wal.Batch;
import dev.taillight.store.wal.BatchId;
import dev.taillight.store.wal.WalFile;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread that writes the write-ahead log. Batches that wait together share a sync. */
final class Committer implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

  private final EntryFiles files;
  private final Catalog catalog;
  private final Tuning tuning;
  private final AtomicLong mark = new AtomicLong();
  private final Map<String, Long> sequences = new HashMap<>();

  // Each request has a caller blocked on it, which bounds the queue. Empty means stop.
  private final BlockingQueue<Optional<Request>> queue = new LinkedBlockingQueue<>();
  private final CompletableFuture<?> stopped;
  private WalFile wal;
  private boolean closed;

  private record Request(Draft draft, CompletableFuture<Boolean> stored) {}

  Committer(EntryFiles files, Catalog catalog, WalFile wal, Tuning tuning) {
    this.files = files;
    this.catalog = catalog;
    this.wal = wal;
    this.tuning = tuning;
    for (Segment segment : catalog.contents().segments()) {
      learn(segment.sequences());
      honour(segment.summary().received().last());
    }
    for (Unsealed file : catalog.contents().unsealed()) {
      learn(file.sequences());
      honour(file.lastReceived());
    }
    stopped = Background.start("taillight-commit", this::run);
  }

  long mark() {
    return mark.get();
  }

  void honour(long earlier) {
    mark.accumulateAndGet(earlier, Math::max);
  }

  /** Returns once the batch is durable and searchable: true, or false if it was so already. */
  boolean commit(Draft draft) throws IOException {
    Request request = new Request(draft, new CompletableFuture<>());
    synchronized (this) {
      if (closed) {
        throw new IOException("The entry store is closed.");
      }
      queue.add(Optional.of(request));
    }
    try {
      return request.stored().join();
    } catch (CompletionException e) {
      Throwable cause = requireNonNull(e.getCause());
      throw new IOException(
          "Cannot store entries (%s). Check the free space and permissions of the data folder."
              .formatted(cause.getMessage()),
          cause);
    }
  }

  private void run() throws InterruptedException {
    while (true) {
      Optional<Request> first = queue.poll(200, TimeUnit.MILLISECONDS);
      if (first != null && first.isEmpty()) {
        return;
      }
      List<Request> group = new ArrayList<>();
      try {
        if (first != null) {
          group.add(first.get());
          if (isFull()) {
            catalog.awaitRoom();
            beginNextFile();
          }
          gather(group);
          write(group);
        }
        if ((isFull() || isOld()) && catalog.hasRoom()) {
          beginNextFile(); // Sealing need not wait for the next append.
        }
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        LOG.debug("Cannot write the write-ahead log.", e);
        group.forEach(request -> request.stored().completeExceptionally(e));
      }
    }
  }

  private boolean isOld() {
    return catalog.contents().current().firstReceived()
        <= Micros.of(Instant.now().minus(tuning.sealAge()));
  }

  private boolean isFull() {
    return catalog.contents().current().weight() >= tuning.segmentWeight();
  }

  private void gather(List<Request> group) {
    long weight = catalog.contents().current().weight() + group.getFirst().draft().weight();
    while (weight < tuning.segmentWeight() && !queue.isEmpty() && queue.element().isPresent()) {
      Request next = queue.remove().orElseThrow();
      group.add(next);
      weight += next.draft().weight();
    }
  }

  private void write(List<Request> group) throws IOException {
    Unsealed current = catalog.contents().current();
    Map<String, Long> reached = new HashMap<>();
    List<Request> fresh = new ArrayList<>();
    List<Batch> batches = new ArrayList<>();
    List<byte[]> payloads = new ArrayList<>();
    long received = Math.max(mark.get(), Micros.of(Instant.now()));
    for (Request request : group) {
      BatchId id = request.draft().id();
      if (id == null || (isPast(sequences, id) && isPast(reached, id))) {
        Batch batch = request.draft().stamp(++received, current);
        fresh.add(request);
        batches.add(batch);
        payloads.add(batch.encode(request.draft().body()));
        if (id != null) {
          reached.put(id.sender(), id.sequence());
        }
      }
    }
    if (!fresh.isEmpty()) {
      wal.commit(payloads);
      learn(reached);
      batches.forEach(current::add);
      honour(received);
    }
    fresh.forEach(request -> request.stored().complete(true));
    // A retry is answered only now, since its first try may be in this group.
    group.forEach(request -> request.stored().complete(false));
  }

  private static boolean isPast(Map<String, Long> highest, BatchId id) {
    Long sequence = highest.get(id.sender());
    return sequence == null || id.sequence() > sequence;
  }

  private void learn(Map<String, Long> highest) {
    highest.forEach((sender, sequence) -> sequences.merge(sender, sequence, Math::max));
  }

  private void beginNextFile() throws IOException {
    long number = catalog.contents().current().number() + 1;
    WalFile full = wal;
    wal = WalFile.open(files.wal(number), 0);
    catalog.begin(new Unsealed(number));
    full.close();
  }

  /** Commits what is waiting, and stops. */
  @Override
  public void close() throws IOException {
    synchronized (this) {
      closed = true;
      queue.add(Optional.empty());
    }
    stopped.join();
    wal.close();
  }
}
