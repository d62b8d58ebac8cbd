package dev.taillight.server.routing;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.taillight.server.diagnostics.GroupStamps;
import dev.taillight.server.entry.Clip;
import dev.taillight.server.export.Destination;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.search.Arrivals;
import dev.taillight.store.search.SearchLimitException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The thread that exports one sink's entries. They wait in the store, and its mark moves past them
 * only once they have arrived. So each arrives at least once, and nothing else waits for them.
 */
final class Delivery {
  private static final Logger LOG = LoggerFactory.getLogger(Delivery.class);
  private static final int ENOUGH = 20_000;
  private static final Duration IDLE_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_RETRY_PAUSE = Duration.ofSeconds(30);

  private final Sink sink;
  private final Opener opener;
  private final EntryStore entries;
  private final Numbers marks;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final Thread thread =
      Thread.ofPlatform().name("taillight-export").daemon().unstarted(this::run);
  private volatile String error = "";
  private @Nullable Destination destination;
  private long looked;

  interface Opener {
    Destination open() throws IOException;
  }

  Delivery(Sink sink, Opener opener, EntryStore entries, Numbers marks) {
    this.sink = sink;
    this.opener = opener;
    this.entries = entries;
    this.marks = marks;
    this.looked = marks.get(sink.name());
    thread.start();
  }

  Sink sink() {
    return sink;
  }

  String error() {
    return error;
  }

  /** A call that is under way may still arrive, and will then be repeated. */
  void stop() {
    synchronized (this) {
      stopping.countDown();
    }
    thread.interrupt();
  }

  private void run() {
    Duration retryPause = IDLE_PAUSE;
    for (Duration pause = Duration.ZERO;
        !Uninterruptibles.awaitUninterruptibly(stopping, pause); ) {
      try {
        pause = deliverNext();
        retryPause = IDLE_PAUSE;
        error = "";
      } catch (SearchLimitException _) {
        pause = IDLE_PAUSE;
      } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
        if (error.isEmpty() && stopping.getCount() > 0) {
          LOG.warn("The sink {} cannot deliver ({}). Its entries wait.", sink.name(), e.toString());
        }
        error = Clip.toBytes(Objects.requireNonNullElse(e.getMessage(), e.toString()), 2000);
        pause = retryPause;
        retryPause = Collections.min(List.of(retryPause.multipliedBy(2), LONGEST_RETRY_PAUSE));
      }
    }
    if (destination != null) {
      destination.close();
    }
  }

  /** Returns how long to wait before the next. */
  private Duration deliverNext() throws IOException {
    Arrivals next = entries.arrivals(Retention.exportedBy(sink.name(), looked), looked, ENOUGH);
    Duration pause = IDLE_PAUSE;
    if (!next.entries().isEmpty()) {
      if (destination == null) {
        destination = opener.open();
      }
      destination.deliver(Lists.transform(next.entries(), GroupStamps::without));
      pause = destination.pause();
    }
    looked = next.mark();
    synchronized (this) {
      if (!next.entries().isEmpty() && stopping.getCount() > 0) {
        marks.set(sink.name(), looked);
      }
    }
    return next.more() ? Duration.ZERO : pause;
  }
}
