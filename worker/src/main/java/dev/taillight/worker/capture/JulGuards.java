package dev.taillight.worker.capture;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Filter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the records that exist only because of {@link JulLevels} from the user's handlers. A filter
 * on each logger stops them before any handler, even one that ignores its own filter, as bridges
 * do. Nothing says when a logger is made, so a filter on each handler covers the newest ones.
 */
final class JulGuards {
  private static final Layers<Filter, Guard> LAYERS = new Layers<>(Guard.class);

  private final BiConsumer<Logger, LogRecord> stopped;
  private final Set<Logger> loggers = weakSet();
  private final Set<Handler> handlers = weakSet();

  private volatile boolean closed;

  /** Hands {@code stopped} each record that a logger's filter stops. */
  JulGuards(BiConsumer<Logger, LogRecord> stopped) {
    this.stopped = stopped;
  }

  /** The logger that made this record, unless it is anonymous. */
  static @Nullable Logger originOf(LogRecord record) {
    String name = record.getLoggerName();
    return name == null ? null : LogManager.getLogManager().getLogger(name);
  }

  static boolean isOnlyForJobs(Logger origin, LogRecord record) {
    Level level = record.getLevel();
    return level.intValue() < JulLevels.usersRank(origin) && origin.isLoggable(level);
  }

  void guard(Logger logger) {
    if (LAYERS.ownIn(logger.getFilter()) == null) {
      loggers.add(logger);
      add(logger, logger, logger::getFilter, logger::setFilter);
    }
  }

  void guard(Handler handler) {
    if (LAYERS.ownIn(handler.getFilter()) == null) {
      handlers.add(handler);
      add(handler, null, handler::getFilter, handler::setFilter);
    }
  }

  void close() {
    closed = true;
    List.copyOf(loggers).forEach(logger -> remove(logger, logger::getFilter, logger::setFilter));
    List.copyOf(handlers).forEach(each -> remove(each, each::getFilter, each::setFilter));
  }

  private void add(
      Object owner, @Nullable Logger logger, Supplier<@Nullable Filter> top, Consumer<Filter> set) {
    synchronized (owner) {
      if (!closed && LAYERS.ownIn(top.get()) == null) {
        set.accept(new Guard(logger, top.get()));
      }
    }
  }

  private static void remove(
      Object owner, Supplier<@Nullable Filter> top, Consumer<@Nullable Filter> set) {
    synchronized (owner) {
      set.accept(LAYERS.withoutOwn(top.get()));
    }
  }

  private static <T> Set<T> weakSet() {
    return Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  }

  private final class Guard implements Filter, Layer<Filter> {
    private final @Nullable Logger owner;
    private final AtomicReference<@Nullable Filter> below;

    /** On a handler it has no {@code owner}. */
    Guard(@Nullable Logger owner, @Nullable Filter theirs) {
      this.owner = owner;
      this.below = new AtomicReference<>(theirs);
    }

    @Override
    public AtomicReference<@Nullable Filter> get() {
      return below;
    }

    @Override
    public boolean isLoggable(LogRecord record) {
      Filter next = below.get();
      Logger origin = owner == null ? originOf(record) : owner;
      if (origin == null || !isOnlyForJobs(origin, record)) {
        return next == null || next.isLoggable(record);
      }
      if (owner != null) {
        stopped.accept(owner, record);
      }
      // Another job's guard must see the record too, and stops it likewise.
      return next != null && LAYERS.isLayer(next) && next.isLoggable(record);
    }
  }
}
