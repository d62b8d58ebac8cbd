package dev.taillight.store.entry;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread that writes the write-ahead log. Batches that wait together share a sync. */
final class Committer implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

  private final EntryFiles files;
  private final Catalog catalog;
  private final long segmentWeight;
  private final Map<String, Long> sequences = new HashMap<>();

  // Each request has a caller blocked on it, which bounds the queue. Empty means stop.
  private final BlockingQueue<Optional<Request>> queue = new LinkedBlockingQueue<>();
  private final CompletableFuture<?> stopped;
  private WalFile wal;
  private boolean closed;

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
  private record Request(Batch batch, byte[] payload, CompletableFuture<Boolean> stored) {}

  Committer(EntryFiles files, Catalog catalog, WalFile wal, long segmentWeight) {
    this.files = files;
    this.catalog = catalog;
    this.wal = wal;
    this.segmentWeight = segmentWeight;
    catalog.contents().segments().forEach(segment -> learn(segment.summary().sequences()));
    catalog.contents().unsealed().forEach(unsealed -> learn(unsealed.sequences()));
    stopped = Background.start("taillight-commit", this::run);
  }

  /** Returns once the batch is durable and searchable: true, or false if it was so already. */
  boolean commit(Batch batch, byte[] payload) throws IOException {
    Request request = new Request(batch, payload, new CompletableFuture<>());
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
    for (Optional<Request> first = queue.take(); first.isPresent(); first = queue.take()) {
      List<Request> group = new ArrayList<>(List.of(first.get()));
      try {
        if (isFull()) {
          catalog.awaitRoom();
          beginNextFile();
        }
        gather(group);
        write(group);
        if (isFull() && catalog.hasRoom()) {
          beginNextFile(); // Sealing need not wait for the next append.
        }
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        LOG.debug("Cannot write the write-ahead log.", e);
        group.forEach(request -> request.stored().completeExceptionally(e));
      }
    }
  }

  private boolean isFull() {
    return catalog.contents().current().weight() >= segmentWeight;
  }

  private void gather(List<Request> group) {
    long weight = catalog.contents().current().weight() + group.get(0).batch().weight();
    while (weight < segmentWeight && !queue.isEmpty() && queue.element().isPresent()) {
      Request next = queue.remove().orElseThrow();
      group.add(next);
      weight += next.batch().weight();
    }
  }

  private void write(List<Request> group) throws IOException {
    Map<String, Long> reached = new HashMap<>();
    List<Request> fresh = new ArrayList<>();
    for (Request request : group) {
      BatchId id = request.batch().id();
      if (id == null || (isPast(sequences, id) && isPast(reached, id))) {
        fresh.add(request);
        if (id != null) {
          reached.put(id.sender(), id.sequence());
        }
      }
    }
    if (!fresh.isEmpty()) {
      wal.commit(fresh.stream().map(Request::payload).toList());
    }
    learn(reached);
    for (Request request : fresh) {
      catalog.contents().current().add(request.batch());
      request.stored().complete(true);
    }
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
