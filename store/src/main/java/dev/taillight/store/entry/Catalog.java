package dev.taillight.store.entry;

import dev.taillight.store.block.Part;
import dev.taillight.store.segment.BadSegmentException;
import dev.taillight.store.segment.Segment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the store holds now. A reader takes a {@link Contents}, in which each entry is once. */
final class Catalog {
  /** Unsealed files that may be held at once. This bounds the store's heap. */
  private static final int MAX_UNSEALED = 3;

  private final EntryFiles files;
  private volatile Contents contents;
  private @Nullable Throwable sealingFailure;
  private boolean closed;

  /** Both lists are oldest first. The last unsealed file is being written; any others are full. */
  record Contents(List<Segment> segments, List<Unsealed> unsealed) {
    Contents {
      segments = List.copyOf(segments);
      unsealed = List.copyOf(unsealed);
    }

    List<Part> parts() {
      List<Part> parts = new ArrayList<>(segments);
      unsealed.forEach(file -> parts.addAll(file.blocks()));
      return parts;
    }

    Unsealed current() {
      return unsealed.getLast();
    }
  }

  interface Reader<T> {
    T read(Contents contents) throws IOException;
  }

  Catalog(Contents contents, EntryFiles files) {
    this.contents = contents;
    this.files = files;
  }

  /** Reads again if a segment has meanwhile been replaced, or proves damaged and is set aside. */
  <T> T read(Reader<T> reader) throws IOException {
    while (true) {
      try {
        return reader.read(contents);
      } catch (BadSegmentException e) {
        setAside(e.file());
      } catch (UncheckedIOException e) {
        throw new IOException("Cannot read a segment: " + e.getMessage(), e);
      }
    }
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
    contents.current().precede(next);
    change(contents.segments(), with(contents.unsealed(), next));
  }

  /** Waits a while for the oldest full file. */
  synchronized Optional<Unsealed> awaitFull(Duration patience) throws InterruptedException {
    if (!closed && contents.unsealed().size() == 1) {
      TimeUnit.NANOSECONDS.timedWait(this, patience.toNanos());
    }
    return closed || contents.unsealed().size() == 1
        ? Optional.empty()
        : Optional.of(contents.unsealed().getFirst());
  }

  synchronized boolean isOpen() {
    return !closed;
  }

  /** Swaps a full file for its segment, of which it has none if it held no entries. */
  synchronized void sealed(Unsealed full, Optional<Segment> segment) {
    sealingFailure = null;
    change(
        Stream.concat(contents.segments().stream(), segment.stream()).toList(),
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

  synchronized void replace(List<Segment> old, Optional<Segment> segment) {
    change(
        Stream.concat(
                contents.segments().stream().filter(each -> !old.contains(each)), segment.stream())
            .sorted(Comparator.comparing(Segment::file))
            .toList(),
        contents.unsealed());
  }

  private synchronized void setAside(Path file) throws IOException {
    List<Segment> bad =
        contents.segments().stream().filter(each -> each.file().equals(file)).toList();
    if (!bad.isEmpty()) {
      replace(bad, Optional.empty());
      files.setAsideSegment(file);
    }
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
