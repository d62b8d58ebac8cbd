package dev.taillight.store.entry;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the store holds now. A reader takes a {@link Contents}, in which each entry is once. */
final class Catalog {
  /** Unsealed files that may be held at once. This bounds the store's heap. */
  private static final int MAX_UNSEALED = 3;

  private volatile Contents contents;
  private @Nullable Throwable sealingFailure;
  private boolean closed;

  /** Both lists are oldest first. The last unsealed file is being written; any others are full. */
  record Contents(List<Segment> segments, List<Unsealed> unsealed) {
    Contents {
      segments = List.copyOf(segments);
      unsealed = List.copyOf(unsealed);
    }

    Unsealed current() {
      return unsealed.get(unsealed.size() - 1);
    }
  }

  Catalog(Contents contents) {
    this.contents = contents;
  }

  Contents contents() {
    return contents;
  }

  /** Holds the writer back while sealing is behind, and refuses it while sealing fails. */
  synchronized void awaitRoom() throws IOException, InterruptedException {
    while (!hasRoom()) {
      if (sealingFailure != null) {
        throw new IOException("sealing fails: " + sealingFailure.getMessage(), sealingFailure);
      }
      wait();
    }
  }

  boolean hasRoom() {
    return contents.unsealed().size() < MAX_UNSEALED;
  }

  synchronized void begin(Unsealed next) {
    change(contents.segments(), with(contents.unsealed(), next));
  }

  /** Waits for the oldest full file. Null once the store is closed. */
  synchronized @Nullable Unsealed awaitFull() throws InterruptedException {
    while (!closed && contents.unsealed().size() == 1) {
      wait();
    }
    return closed ? null : contents.unsealed().get(0);
  }

  /** Swaps a full file for its segment, which is null if the file held nothing readable. */
  synchronized void sealed(Unsealed full, @Nullable Segment segment) {
    sealingFailure = null;
    change(
        segment == null ? contents.segments() : with(contents.segments(), segment),
        without(contents.unsealed(), full));
  }

  /** Records why sealing failed, and waits until it is time to try again. */
  synchronized void sealingFailed(Throwable failure, Duration pause) throws InterruptedException {
    sealingFailure = failure;
    notifyAll();
    long end = System.nanoTime() + pause.toNanos();
    while (!closed && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
  }

  synchronized void remove(Segment segment) {
    change(without(contents.segments(), segment), contents.unsealed());
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  private synchronized void change(List<Segment> segments, List<Unsealed> unsealed) {
    contents = new Contents(segments, unsealed);
    notifyAll();
  }

  private static <T> List<T> with(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }

  private static <T> List<T> without(List<T> list, T item) {
    return list.stream().filter(each -> !each.equals(item)).toList();
  }
}
