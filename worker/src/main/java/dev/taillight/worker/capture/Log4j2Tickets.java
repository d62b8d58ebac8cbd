package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import dev.taillight.worker.log.LineOpener;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.core.util.NanoClock;
import org.jspecify.annotations.Nullable;

/**
 * Carries a call's job, step and work item to Log4j 2's background thread, where all loggers are
 * asynchronous. The one hook that runs on the calling thread once an event is the configuration's
 * nano clock, so the event's thread and nano time are its ticket.
 */
final class Log4j2Tickets {
  private static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final Layers<NanoClock, Issuer> ISSUERS = new Layers<>(Issuer.class);

  private final LoggerContext context;
  private final LogSink sink;
  private final Problems problems;
  // No record as the key: in JDK 17 a record's equals leaves its class in a static cache.
  private final Map<List<Long>, LineOpener> issued = new ConcurrentHashMap<>();
  private final AtomicLong serial = new AtomicLong(System.nanoTime());

  private volatile boolean closed;

  Log4j2Tickets(LoggerContext context, LogSink sink, Problems problems) {
    this.context = context;
    this.sink = sink;
    this.problems = problems;
  }

  void attach(Configuration configuration) {
    releaseSharedClock();
    synchronized (configuration) {
      if (closed || ISSUERS.ownIn(configuration.getNanoClock()) != null) {
        return;
      }
      configuration.setNanoClock(new Issuer(configuration.getNanoClock()));
    }
    tellLoggers();
  }

  /** Copies this event if it is a job's, and only the first time that it is shown. */
  void redeem(LogEvent event) {
    List<Long> ticket = List.of(event.getThreadId(), event.getNanoTime());
    LineOpener opener = issued.get(ticket);
    if (opener != null) {
      try {
        Log4j2Events.copy(event, opener);
      } finally {
        issued.remove(ticket);
      }
    }
  }

  /** Waits, for two seconds at most, until the events that are queued now have been copied. */
  void awaitRedeemed() {
    long deadline = System.nanoTime() + DRAIN_NANOS;
    for (List<Long> ticket : List.copyOf(issued.keySet())) {
      while (issued.containsKey(ticket) && deadline - System.nanoTime() > 0) {
        LockSupport.parkNanos(POLL_NANOS);
      }
    }
  }

  void close() {
    closed = true;
    awaitRedeemed();
    releaseSharedClock();
    Configuration configuration = context.getConfiguration();
    synchronized (configuration) {
      configuration.setNanoClock(ISSUERS.withoutOwn(configuration.getNanoClock()));
    }
    tellLoggers();
  }

  /** A reload also makes its configuration's clock that of all events outside the queue. */
  private static void releaseSharedClock() {
    if (ISSUERS.isLayer(Log4jLogEvent.getNanoClock())) {
      Log4jLogEvent.setNanoClock(ISSUERS.original(Log4jLogEvent.getNanoClock()));
    }
  }

  /** Loggers keep the clock until they are updated, which also forgets a level set on one. */
  private void tellLoggers() {
    IdentityHashMap<Logger, Level> ownLevels = new IdentityHashMap<>();
    for (Logger logger : context.getLoggers()) {
      if (!logger.getLevel().equals(logger.get().getLevel())) {
        ownLevels.put(logger, logger.getLevel());
      }
    }
    context.updateLoggers();
    ownLevels.forEach(Logger::setLevel);
  }

  private final class Issuer implements NanoClock, Layer<NanoClock> {
    private final AtomicReference<@Nullable NanoClock> below;

    Issuer(NanoClock theirs) {
      below = new AtomicReference<>(theirs);
    }

    @Override
    public AtomicReference<@Nullable NanoClock> get() {
      return below;
    }

    @Override
    public long nanoTime() {
      long nanos = requireNonNull(below.get()).nanoTime();
      try {
        LineOpener opener = closed ? null : sink.openerForLater();
        if (opener != null) {
          // Unless a layout shows the nano time, Log4j's clock stands at 0.
          nanos = nanos == 0 ? serial.incrementAndGet() : nanos;
          issued.put(List.of(Thread.currentThread().getId(), nanos), opener);
        }
      } catch (Throwable e) {
        problems.misfit(Library.LOG4J_2, e);
      }
      return nanos;
    }
  }
}
